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
  /// How much lichen and algae grow on it, 0..1.
  float lichen;
};

Texel splitBark(vec2 uv, const Split& bark) {
  const uint32_t seed = 32 * bark.seed;
  const vec2 ragged(tiledNoise(uv, {44, 52}, seed, 3), tiledNoise(uv, {70, 56}, seed + 1, 2));
  const float grain = tiledNoise(uv, {230, 280}, seed + 3, 2);
  const vec2 at = uv + vec2(0.028F * tiledNoise(uv, {8, 10}, seed + 2, 3), 0) + ragged * vec2(0.01F, 0.017F);

  // Each flake is shifted a little, which breaks the furrows' edges into steps.
  const Cell flake = cellAt(at, bark.flakes, seed + 8);
  const Cell plate =
      cellAt(at + vec2(0.004F * flake.random(3) + 0.001F * grain, 0.004F * flake.random(4)), bark.plates, seed + 5);
  // Furrows open and close along their length, so that ridges run into one another.
  const float open = glm::smoothstep(-0.45F, 0.3F, tiledNoise(uv, {bark.plates.x, 2 * bark.plates.y}, seed + 6));
  const float flank = std::min(plate.border / (bark.halfWidth * (0.25F + open)), 1.0F);
  const float furrow = (1 - flank * flank * flank) * (0.3F + 0.7F * open);
  const float crown = glm::smoothstep(0.0F, 0.45F / bark.plates.x, plate.border);

  // Each plate cracks and peels by itself.
  const vec2 onPlate = at + vec2(plate.random(3), plate.random(4));
  const Cell block = cellAt(onPlate, bark.blocks, seed + 7);
  const float crack =
      fade(0, 0.0024F, block.border + 0.003F * grain) * glm::smoothstep(0.5F, 1.1F, block.borderRandom() + ragged.x);
  const Terrace layer = terraceAt(5 * tiledNoise(onPlate, bark.flakes / 3, seed + 11, 2) + 2.5F * crown + 0.5F * grain);

  Texel texel;
  texel.height = bark.depth * (crown * (0.25F + 0.4F * plate.random(0)) * open - furrow) +
                 bark.crackDepth * (0.8F * block.chip() * flank - crack) +
                 bark.flakeDepth * (flake.chip() + 0.7F * layer.height) + 0.0012F * grain + 0.003F * ragged.y;
  const float weathered =
      0.15F * flake.random(5) + 0.35F * layer.tone + 0.25F * plate.random(5) + 0.09F * layer.height + 0.2F * flank;
  vec3 colour = glm::mix(bark.freshColour, bark.weatheredColour, glm::smoothstep(0.25F, 0.95F, weathered));
  colour *= (0.74F + 0.26F * flake.random(6) + 0.26F * block.random(6)) * (1 + 1.1F * grain + 0.6F * ragged.y) *
            (1 - 0.4F * layer.crevice);
  const float damp = tiledNoise(uv, {9, 4}, seed + 9, 2);
  colour *= glm::mix(vec3(1), vec3(0.78F, 0.95F, 0.55F),
                     glm::smoothstep(-0.1F, 0.4F, damp + grain) * (1.3F - crown) * bark.lichen);
  // Lichen is grains that crowd together on the dry crowns.
  const float crust = glm::smoothstep(0.42F, 0.55F, 0.8F * grain + 0.6F * ragged.x - damp + 0.25F * bark.lichen);
  colour = glm::mix(colour, vec3(0.25F, 0.275F, 0.215F), 0.7F * crust * flank);
  texel.albedo = glm::mix(colour, bark.furrowColour * (1 + grain),
                          std::max(0.9F * glm::smoothstep(0.05F, 0.8F, furrow), 0.7F * crack));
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

/// The scar of a shed branch: an eye under a thin, drooping brow.
float branchScar(vec2 mark, float ragged) {
  const float across = std::abs(mark.x);
  const float brow = std::abs(mark.y - 0.4F + 0.55F * across * across) / 0.13F + across;
  const float eye = across * 1.9F + std::abs(mark.y + 0.05F) * 2.3F;
  return fade(0.55F, 1.15F, std::min(brow, eye) + ragged);
}

/// What all smooth barks share.
struct Skin {
  Skin(vec2 uv, uint32_t seed)
      : grain(tiledNoise(uv, {200, 300}, seed, 2)),
        ragged(tiledNoise(uv, {80, 50}, seed + 1, 3)),
        wrinkles(tiledNoise(uv, {16, 110}, seed + 2, 3)),
        bands(tiledNoise(uv, {3, 11}, seed + 3, 3)),
        blotches(tiledNoise(uv, {13, 15}, seed + 5, 2)),
        at(uv + vec2(0, 0.008F * tiledNoise(uv, {9, 9}, seed + 4) + 0.002F * ragged)) {}

  /// Skin of one colour, broken by rough, dark cork where `cork` is 1.
  [[nodiscard]] Texel with(const vec3& colour, float roughness, float cork, const vec3& corkColour) const {
    const float crease = fade(0, 0.035F, std::abs(wrinkles)) * glm::smoothstep(-0.1F, 0.3F, -bands);
    return {.albedo = glm::mix(colour * (1 + 0.6F * grain + 0.45F * wrinkles + 0.3F * ragged - 0.25F * crease),
                               corkColour * (1 + 1.5F * ragged + 1.2F * grain), cork),
            .height = 0.0018F * wrinkles + 0.006F * bands + 0.005F * blotches + 0.0004F * grain +
                      cork * (0.0012F + 0.006F * ragged + 0.002F * grain),
            .roughness = glm::mix(roughness + 0.15F * grain, 0.92F, cork)};
  }

  /// Crusts of lichen or algae with grainy rims, wherever `field` is above 0.
  [[nodiscard]] float crust(float field) const {
    return glm::smoothstep(-0.03F, 0.05F, field + 0.45F * ragged + 0.4F * grain);
  }

  float grain;
  float ragged;
  float wrinkles;
  float bands;
  float blotches;
  vec2 at;
};

}  // namespace

Texel oakBark(vec2 uv) {
  return splitBark(uv, {.seed = 1,
                        .plates = {21, 3},
                        .blocks = {20, 26},
                        .flakes = {78, 105},
                        .halfWidth = 0.0075F,
                        .depth = 0.018F,
                        .crackDepth = 0.005F,
                        .flakeDepth = 0.0014F,
                        .furrowColour = {0.03F, 0.024F, 0.017F},
                        .freshColour = {0.125F, 0.098F, 0.07F},
                        .weatheredColour = {0.205F, 0.18F, 0.148F},
                        .lichen = 0.55F});
}

Texel ashBark(vec2 uv) {
  return splitBark(uv, {.seed = 2,
                        .plates = {34, 6},
                        .blocks = {24, 44},
                        .flakes = {120, 90},
                        .halfWidth = 0.0058F,
                        .depth = 0.01F,
                        .crackDepth = 0.002F,
                        .flakeDepth = 0.0007F,
                        .furrowColour = {0.055F, 0.044F, 0.032F},
                        .freshColour = {0.16F, 0.135F, 0.1F},
                        .weatheredColour = {0.235F, 0.21F, 0.172F},
                        .lichen = 0.4F});
}

Texel pineBark(vec2 uv) {
  return splitBark(uv, {.seed = 3,
                        .plates = {15, 4},
                        .blocks = {14, 13},
                        .flakes = {84, 48},
                        .halfWidth = 0.0085F,
                        .depth = 0.016F,
                        .crackDepth = 0.004F,
                        .flakeDepth = 0.0018F,
                        .furrowColour = {0.028F, 0.02F, 0.016F},
                        .freshColour = {0.165F, 0.088F, 0.052F},
                        .weatheredColour = {0.175F, 0.138F, 0.112F},
                        .lichen = 0.1F});
}

Texel spruceBark(vec2 uv) {
  return splitBark(uv, {.seed = 4,
                        .plates = {30, 13},
                        .blocks = {46, 40},
                        .flakes = {105, 99},
                        .halfWidth = 0.0022F,
                        .depth = 0.003F,
                        .crackDepth = 0.0035F,
                        .flakeDepth = 0.0016F,
                        .furrowColour = {0.05F, 0.034F, 0.026F},
                        .freshColour = {0.115F, 0.076F, 0.055F},
                        .weatheredColour = {0.16F, 0.138F, 0.118F},
                        .lichen = 0.45F});
}

Texel aspenBark(vec2 uv) {
  const Skin skin(uv, 200);
  // The diamonds gather in belts.
  const float belt = glm::smoothstep(-0.15F, 0.2F, -skin.bands);
  const float diamonds =
      diamond(markAt(skin.at, {26, 24}, 0.7F, vec2(0.017F, 0.014F) * (0.15F + belt), 210), 1.2F * skin.ragged);
  const float scars =
      branchScar(markAt(skin.at, {3, 3}, 0.55F, {0.12F, 0.07F}, 211), 1.6F * skin.ragged + skin.wrinkles);
  const float lenticels = spot(markAt(skin.at, {50, 95}, 0.55F, {0.007F, 0.0019F}, 212));
  const float bloom = glm::smoothstep(-0.3F, 0.3F, skin.bands + 0.6F * skin.blotches + 0.6F * skin.wrinkles);
  vec3 colour = glm::mix(vec3(0.235F, 0.232F, 0.175F), vec3(0.385F, 0.375F, 0.32F), bloom);
  colour *= 1 - 0.3F * skin.crust(-skin.blotches - 0.25F);
  return skin.with(colour, 0.65F, std::max({0.9F * diamonds, scars, 0.6F * lenticels}), {0.05F, 0.044F, 0.036F});
}

Texel birchBark(vec2 uv) {
  const Skin skin(uv, 300);
  const float lenticels = spot(markAt(skin.at, {20, 110}, 0.55F - skin.bands, {0.024F, 0.002F}, 310));
  const float scars = branchScar(markAt(skin.at, {3, 3}, 0.4F, {0.13F, 0.1F}, 311), 1.8F * skin.ragged + skin.wrinkles);
  const float fissures =
      diamond(markAt(skin.at, {6, 4}, 0.4F, {0.04F, 0.085F}, 312), skin.ragged + 1.8F * skin.wrinkles);
  const float cork = tiledNoise(skin.at, {7, 26}, 313, 2) - 0.6F * skin.bands + 0.45F * skin.wrinkles;
  // The paper peels in strips round the trunk, and bares a warmer layer.
  const Cell strip = cellAt(skin.at + vec2(0.06F * skin.wrinkles, 0), {6, 44}, 314);
  vec3 paper = (strip.random(0) < 0.12F ? vec3(0.55F, 0.5F, 0.425F) : vec3(0.6F, 0.58F, 0.53F)) *
               (0.85F + 0.22F * strip.random(1));
  paper *= glm::mix(vec3(1), vec3(0.5F, 0.51F, 0.46F),
                    glm::smoothstep(0.0F, 0.45F, cork + 0.5F * skin.blotches + 0.5F * skin.grain));
  Texel texel = skin.with(paper, 0.58F, std::max({0.8F * lenticels, scars, fissures, 0.96F * skin.crust(cork - 0.26F)}),
                          {0.034F, 0.029F, 0.025F});
  texel.height += 0.001F * strip.chip();
  return texel;
}

Texel beechBark(vec2 uv) {
  const Skin skin(uv, 400);
  const float scars =
      branchScar(markAt(skin.at, {3, 3}, 0.4F, {0.12F, 0.06F}, 410), 1.6F * skin.ragged + skin.wrinkles);
  const float lenticels = spot(markAt(skin.at, {60, 100}, 0.5F, {0.0045F, 0.0018F}, 411));
  const float runnels = glm::smoothstep(-0.15F, 0.4F, tiledNoise(uv, {11, 2}, 412, 3) + 0.5F * skin.grain);
  vec3 colour = glm::mix(vec3(0.175F, 0.165F, 0.142F), vec3(0.105F, 0.108F, 0.078F), runnels) * (1 + 0.5F * skin.bands);
  colour = glm::mix(colour, vec3(0.255F, 0.26F, 0.225F), 0.5F * skin.crust(skin.blotches + 0.4F * skin.bands - 0.18F));
  colour *= 1 - 0.28F * skin.crust(tiledNoise(uv, {24, 30}, 413) - 0.3F);
  return skin.with(colour, 0.72F, std::max(0.7F * scars, 0.5F * lenticels), {0.06F, 0.055F, 0.044F});
}

Texel firBark(vec2 uv) {
  const Skin skin(uv, 500);
  const float blisters = fade(0, 1.2F, glm::length(markAt(skin.at, {24, 38}, 0.6F, {0.016F, 0.008F}, 510)));
  const Cell plate =
      cellAt(skin.at + vec2(0.008F * skin.ragged + 0.012F * skin.blotches, 0.014F * skin.ragged), {30, 11}, 511);
  const float cracks = fade(0, 0.003F, plate.border + 0.004F * skin.grain) *
                       glm::smoothstep(0.2F, 0.9F, plate.borderRandom() + skin.blotches);
  vec3 colour = vec3(0.145F, 0.13F, 0.11F) * (0.8F + 0.4F * plate.random(3) + 0.5F * skin.bands + 0.3F * blisters);
  colour = glm::mix(colour, vec3(0.245F, 0.26F, 0.22F), 0.5F * skin.crust(skin.blotches - 0.2F));
  Texel texel = skin.with(colour * (1 + 0.7F * skin.ragged), 0.76F, 0.85F * cracks, {0.055F, 0.04F, 0.03F});
  texel.height += 0.003F * blisters + 0.0025F * plate.chip() + 0.002F * skin.ragged - 0.004F * cracks;
  return texel;
}

}  // namespace sylva
