#include "foliage/bark.h"

#include <algorithm>
#include <cmath>

#include "foliage/patterns.h"

namespace sylva {
namespace {

/// Bark that has split into ridges or plates, which crack across into blocks, which shed flakes.
struct Split {
  uint32_t seed;
  ivec2 plates;
  ivec2 blocks;
  ivec2 flakes;
  /// Of a furrow, in metres.
  float halfWidth;
  float depth;
  /// How deep the blocks crack and how thick the flakes are, in metres.
  float crackDepth;
  float flakeDepth;
  vec3 furrowColour;
  /// Freshly bared bark, and bark that the weather has greyed.
  vec3 freshColour;
  vec3 weatheredColour;
  float lichen;
};

/// Crusts of lichen: grains that crowd together in a few drifts.
float lichenAt(vec2 uv, float amount, float grain, uint32_t seed) {
  return glm::smoothstep(0.42F, 0.6F, tiledNoise(uv, {7, 4}, seed, 3) + 0.55F * grain + amount);
}

Texel splitBark(vec2 uv, const Split& bark) {
  const uint32_t seed = 32 * bark.seed;
  const vec2 ragged(tiledNoise(uv, {50, 60}, seed, 3), tiledNoise(uv, {60, 50}, seed + 1, 2));
  const float wander = tiledNoise(uv, {7, 9}, seed + 2, 2);
  const float grain = tiledNoise(uv, {260, 300}, seed + 3) + 0.7F * tiledNoise(uv, {512, 512}, seed + 4);
  const vec2 at = uv + vec2(0.022F * wander, 0) + ragged * vec2(0.008F, 0.012F);

  const Cell plate = cellAt(at, bark.plates, seed + 5);
  // Furrows open and close along their length, so that ridges run into one another.
  const float open = glm::smoothstep(-0.5F, 0.25F, tiledNoise(uv, {bark.plates.x, 2 * bark.plates.y}, seed + 6));
  const float flank = std::min(plate.border / (bark.halfWidth * (0.35F + open)), 1.0F);
  const float furrow = fade(0, 1, flank) * (0.2F + 0.8F * open);
  const float crown = glm::smoothstep(0.0F, 0.5F / bark.plates.x, plate.border);

  // Each plate cracks by itself.
  const vec2 onPlate = at + vec2(plate.random(3), plate.random(4));
  const Cell block = cellAt(onPlate, bark.blocks, seed + 7);
  const float crack = fade(0.0003F, 0.0022F, block.border) * glm::smoothstep(0.35F, 0.9F, block.borderRandom());
  const Cell flake = cellAt(onPlate + ragged.y * vec2(0.006F, 0), bark.flakes, seed + 8);
  const float rim = fade(0, 0.0012F, flake.border) * glm::smoothstep(0.4F, 1.0F, flake.borderRandom());

  Texel texel;
  texel.height = bark.depth * (crown * (0.2F + 0.3F * plate.random(0)) * open - furrow) +
                 bark.crackDepth * (0.6F * block.chip() * flank - crack) + bark.flakeDepth * flake.chip() +
                 0.0004F * grain;
  const float weathered = 0.3F * flake.random(5) + 0.25F * block.random(5) + 0.2F * plate.random(5) + 0.35F * crown;
  vec3 colour = glm::mix(bark.freshColour, bark.weatheredColour, glm::smoothstep(0.15F, 0.9F, weathered));
  colour *= (0.85F + 0.3F * flake.random(6)) * (1 + 0.45F * grain) * (1 - 0.35F * rim);
  const float algae = glm::smoothstep(-0.1F, 0.5F, tiledNoise(uv, {9, 3}, seed + 9, 2)) * (1.2F - crown);
  colour *= glm::mix(vec3(1), vec3(0.8F, 1, 0.55F), algae * bark.lichen * 4);
  colour =
      glm::mix(colour, vec3(0.23F, 0.26F, 0.2F), 0.7F * lichenAt(uv, bark.lichen - 0.1F, grain, seed + 10) * flank);
  texel.albedo = glm::mix(colour, bark.furrowColour, std::max(glm::smoothstep(0.1F, 0.85F, furrow), 0.7F * crack));
  texel.roughness = 0.84F + 0.12F * furrow + 0.05F * grain;
  return texel;
}

/// Scattered marks, one in `share` of the cells. The result is the distance from a mark's centre along each axis, in
/// its own half-sizes, which are at most `halfSize` metres.
vec2 markAt(vec2 uv, ivec2 count, float share, vec2 halfSize, uint32_t seed) {
  const Cell cell = cellAt(uv, count, seed);
  if (cell.random(0) > share) return vec2(100);
  const vec2 size = halfSize * (0.35F + 0.65F * cell.random(1));
  // A mark shrinks away from its cell's border, which would otherwise cut it.
  const vec2 place = cell.offset / (vec2(count) * size);
  return place + glm::sign(place) * (2 * fade(0, halfSize.y, cell.border));
}

float spot(vec2 mark) { return fade(0.55F, 1.1F, glm::length(mark)); }

float diamond(vec2 mark, float ragged) { return fade(0.8F, 1, std::abs(mark.x) + std::abs(mark.y) + ragged); }

/// The scar of a shed branch: a knot under a drooping brow.
float branchScar(vec2 mark, float ragged) {
  const float across = std::abs(mark.x);
  const float brow = std::abs(mark.y - 0.45F + 0.9F * across * std::sqrt(across)) / 0.2F + across;
  const float knot = glm::length(mark * vec2(3.6F, 2.8F));
  return fade(0.75F, 1.05F, std::min(brow, knot) + ragged);
}

/// What all smooth barks share.
struct Skin {
  Skin(vec2 uv, uint32_t seed)
      : grain(tiledNoise(uv, {300, 420}, seed)),
        ragged(tiledNoise(uv, {110, 45}, seed + 1, 3)),
        wrinkles(tiledNoise(uv, {14, 150}, seed + 2, 2)),
        bands(tiledNoise(uv, {2, 13}, seed + 3, 3)),
        at(uv + vec2(0, 0.008F * tiledNoise(uv, {9, 9}, seed + 4))) {}

  /// Skin of one colour, broken by rough, dark cork where `cork` is 1.
  [[nodiscard]] Texel with(const vec3& colour, float roughness, float cork, const vec3& corkColour) const {
    return {.albedo = glm::mix(colour * (1 + 0.16F * grain + 0.2F * wrinkles), corkColour * (1 + 1.2F * ragged + grain),
                               cork),
            .height = 0.0007F * wrinkles + 0.003F * bands + 0.00012F * grain + cork * (0.001F + 0.004F * ragged),
            .roughness = glm::mix(roughness + 0.1F * grain, 0.92F, cork)};
  }

  float grain;
  float ragged;
  float wrinkles;
  float bands;
  vec2 at;
};

/// Round patches of crustose lichen with sharp, lobed rims.
float rosettes(const Skin& skin, ivec2 count, float share, uint32_t seed) {
  const vec2 mark = markAt(skin.at, count, share, vec2(0.5F, 0.36F) / vec2(count), seed);
  return fade(0.85F, 1, glm::length(mark) + 0.8F * skin.ragged + 0.35F * skin.grain);
}

}  // namespace

Texel oakBark(vec2 uv) {
  return splitBark(uv, {1,
                        {21, 3},
                        {30, 24},
                        {80, 110},
                        0.0085F,
                        0.016F,
                        0.004F,
                        0.0014F,
                        {0.03F, 0.024F, 0.017F},
                        {0.125F, 0.098F, 0.07F},
                        {0.2F, 0.185F, 0.155F},
                        0.16F});
}

Texel ashBark(vec2 uv) {
  return splitBark(uv, {2,
                        {36, 5},
                        {30, 40},
                        {130, 100},
                        0.0075F,
                        0.009F,
                        0.0018F,
                        0.0008F,
                        {0.055F, 0.044F, 0.032F},
                        {0.16F, 0.135F, 0.1F},
                        {0.25F, 0.235F, 0.195F},
                        0.14F});
}

Texel pineBark(vec2 uv) {
  return splitBark(uv, {3,
                        {13, 4},
                        {24, 14},
                        {52, 40},
                        0.008F,
                        0.014F,
                        0.0035F,
                        0.0022F,
                        {0.028F, 0.019F, 0.015F},
                        {0.22F, 0.105F, 0.055F},
                        {0.185F, 0.145F, 0.12F},
                        0.02F});
}

Texel spruceBark(vec2 uv) {
  return splitBark(uv, {4,
                        {30, 19},
                        {44, 40},
                        {70, 66},
                        0.0028F,
                        0.0035F,
                        0.003F,
                        0.0018F,
                        {0.045F, 0.03F, 0.022F},
                        {0.135F, 0.085F, 0.06F},
                        {0.165F, 0.14F, 0.12F},
                        0.1F});
}

Texel aspenBark(vec2 uv) {
  const Skin skin(uv, 200);
  const float diamonds = diamond(markAt(skin.at, {17, 15}, 0.45F, {0.016F, 0.014F}, 210), 1.1F * skin.ragged);
  const float scars = branchScar(markAt(skin.at, {3, 3}, 0.6F, {0.11F, 0.075F}, 211), 1.2F * skin.ragged);
  const float lenticels = spot(markAt(skin.at, {45, 80}, 0.4F, {0.006F, 0.0017F}, 212));
  const vec3 colour =
      glm::mix(vec3(0.27F, 0.285F, 0.2F), vec3(0.43F, 0.43F, 0.36F), glm::smoothstep(-0.4F, 0.3F, skin.bands));
  return skin.with(colour, 0.65F, std::max({diamonds, scars, 0.6F * lenticels}), {0.045F, 0.04F, 0.033F});
}

Texel birchBark(vec2 uv) {
  const Skin skin(uv, 300);
  const float lenticels = spot(markAt(skin.at, {15, 85}, 0.55F, {0.028F, 0.002F}, 310));
  const float scars = branchScar(markAt(skin.at, {3, 3}, 0.5F, {0.12F, 0.09F}, 311), 1.5F * skin.ragged);
  const float fissures =
      diamond(markAt(skin.at, {6, 4}, 0.45F, {0.032F, 0.075F}, 312), skin.ragged + 1.2F * skin.wrinkles);
  const float streaks = glm::smoothstep(0.36F, 0.44F, tiledNoise(skin.at, {6, 30}, 313, 2) + 0.4F * skin.ragged);
  // The paper peels in strips round the trunk, and bares a warmer layer.
  const Cell strip = cellAt(skin.at + vec2(0.03F * skin.wrinkles, 0.003F * skin.ragged), {5, 34}, 314);
  const bool peeled = strip.random(0) < 0.1F;
  const vec3 paper = peeled ? vec3(0.52F, 0.44F, 0.35F) : vec3(0.58F, 0.56F, 0.51F) * (0.88F + 0.2F * strip.random(1));
  Texel texel = skin.with(paper * (1 + 0.4F * skin.bands), 0.58F,
                          std::max({0.8F * lenticels, scars, fissures, 0.92F * streaks}), {0.04F, 0.035F, 0.03F});
  texel.height += 0.0007F * strip.chip();
  return texel;
}

Texel beechBark(vec2 uv) {
  const Skin skin(uv, 400);
  const float scars = branchScar(markAt(skin.at, {3, 3}, 0.4F, {0.12F, 0.06F}, 410), 1.2F * skin.ragged);
  const float lenticels = spot(markAt(skin.at, {60, 100}, 0.45F, {0.004F, 0.0015F}, 411));
  const float runnels = glm::smoothstep(-0.1F, 0.4F, tiledNoise(uv, {12, 1}, 412, 3) + 0.3F * skin.grain);
  vec3 colour = glm::mix(vec3(0.19F, 0.183F, 0.16F), vec3(0.125F, 0.14F, 0.095F), runnels) * (1 + 0.35F * skin.bands);
  colour = glm::mix(colour, vec3(0.29F, 0.3F, 0.26F), 0.55F * rosettes(skin, {8, 9}, 0.5F, 413));
  colour = glm::mix(colour, vec3(0.25F, 0.28F, 0.22F), 0.6F * rosettes(skin, {23, 25}, 0.25F, 414));
  return skin.with(colour, 0.72F, std::max(0.7F * scars, 0.5F * lenticels), {0.065F, 0.06F, 0.048F});
}

Texel firBark(vec2 uv) {
  const Skin skin(uv, 500);
  const float blisters = fade(0, 1.2F, glm::length(markAt(skin.at, {24, 38}, 0.6F, {0.015F, 0.007F}, 510)));
  const Cell plate = cellAt(skin.at + vec2(0.008F * skin.wrinkles, 0.012F * skin.ragged), {20, 8}, 511);
  const float cracks =
      fade(0.0004F, 0.0028F, plate.border + 0.002F * skin.ragged) * glm::smoothstep(0.3F, 0.8F, plate.borderRandom());
  vec3 colour = vec3(0.16F, 0.148F, 0.13F) * (0.85F + 0.3F * plate.random(3) + 0.4F * skin.bands + 0.3F * blisters);
  colour = glm::mix(colour, vec3(0.27F, 0.29F, 0.25F), 0.6F * rosettes(skin, {13, 14}, 0.4F, 512));
  Texel texel = skin.with(colour * (1 + 0.5F * skin.ragged), 0.76F, cracks, {0.055F, 0.04F, 0.03F});
  texel.height += 0.0025F * blisters + 0.0012F * plate.chip() - 0.004F * cracks;
  return texel;
}

}  // namespace sylva
