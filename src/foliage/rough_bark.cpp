// Barks whose dead outer layers split: into ridges, a net, plates or scales.

#include <algorithm>
#include <cmath>

#include "foliage/bark.h"
#include "foliage/patterns.h"

namespace sylva {
namespace {

/// What all rough barks share.
struct Cork {
  Cork(vec2 uv, uint32_t seed)
      : grain(tiledNoise(uv, {230, 280}, seed, 2)),
        ragged(tiledNoise(uv, {44, 52}, seed + 1, 3), tiledNoise(uv, {70, 56}, seed + 2, 2)),
        damp(tiledNoise(uv, {11, 5}, seed + 3, 3)),
        at(uv + vec2(0.026F * tiledNoise(uv, {8, 9}, seed + 4, 3), 0) + ragged * vec2(0.009F, 0.016F)) {}

  /// Adds algae where it is damp and sheltered, and lichen where it is dry and `exposed`. `growth` is 0..1.
  [[nodiscard]] vec3 overgrown(vec3 colour, float exposed, float growth) const {
    const float algae = glm::smoothstep(-0.08F, 0.35F, damp + grain) * (1.3F - 0.7F * exposed) * growth;
    colour *= glm::mix(vec3(1), vec3(0.74F, 0.95F, 0.5F), algae);
    // Lichen is grains that crowd together.
    const float crust = glm::smoothstep(0.44F, 0.54F, 0.8F * grain + 0.6F * ragged.x - damp + 0.38F * growth);
    return glm::mix(colour, vec3(0.26F, 0.295F, 0.225F) * (1 + grain), 0.75F * crust * exposed);
  }

  /// A furrow's wall, `depth` of the way down: it shows the years' layers, and darkens to its floor.
  [[nodiscard]] Texel furrowed(const vec3& top, const vec3& wall, float depth, float height) const {
    const Terrace year = terraceAt(4 * depth + 1.5F * ragged.y + grain);
    const vec3 inside = wall * (0.7F + 0.6F * year.tone + grain) * (1 - 0.8F * depth);
    const float within = glm::smoothstep(0.05F, 0.45F, depth);
    return {.albedo = glm::mix(top, inside, within),
            .height = height + 0.001F * grain + 0.0025F * ragged.y + 0.0012F * within * year.crevice,
            .roughness = 0.86F + 0.13F * within};
  }

  float grain;
  vec2 ragged;
  float damp;
  vec2 at;
};

/// Cracks across a ridge: 1 in a crack, and the block between two of them.
struct Blocks {
  Blocks(const Cork& cork, vec2 at, ivec2 count, float halfWidth, uint32_t seed) : cell(cellAt(at, count, seed)) {
    const float open = glm::smoothstep(0.25F, 1.0F, cell.borderRandom() + cork.ragged.x);
    crack = fade(0, halfWidth * (0.3F + open), cell.border + 0.002F * cork.grain) * std::min(3 * open, 1.0F);
  }

  Cell cell;
  float crack;
};

vec2 shiftOf(const Cell& cell) { return {cell.random(3), cell.random(4)}; }

}  // namespace

/// Long, rugged ridges between deep furrows, broken across into blocks.
Texel oakBark(vec2 uv) {
  const Cork cork(uv, 10);
  const Flake flake = flakeAt(cork.at, {84, 100}, 1, 15);
  // Each flake is shifted a little, which breaks the furrows' edges into steps.
  const Cell ridge = cellAt(cork.at + vec2(0.005F * flake.random(3) + 0.001F * cork.grain, 0), {22, 3}, 16);
  // Furrows open and close along their length, so that ridges run into one another.
  const float open = glm::smoothstep(-0.5F, 0.25F, tiledNoise(uv, {22, 7}, 17));
  const Blocks blocks(cork, cork.at + shiftOf(ridge), {9, 25}, 0.0026F, 18);
  const float inset = ridge.border - 0.003F * (blocks.cell.random(7) - 0.3F) * open;
  const float flank = glm::clamp(inset / (0.003F + 0.006F * open), 0.0F, 1.0F);
  const float furrow = (1 - flank * flank) * (0.45F + 0.55F * open);
  const float crown = glm::smoothstep(0.0F, 0.02F, inset);

  const float weathered = 0.35F * flake.level + 0.3F * blocks.cell.random(5) + 0.35F * crown;
  vec3 colour = glm::mix(vec3(0.105F, 0.08F, 0.056F), vec3(0.215F, 0.19F, 0.155F), weathered);
  colour *= (1 + cork.grain + 0.5F * cork.ragged.y) * (1 - 0.3F * flake.crevice);
  const float height = 0.018F * (crown * (0.15F + 0.3F * ridge.random(0)) - furrow) +
                       0.005F * (blocks.cell.chip() * flank - blocks.crack) + 0.0024F * flake.level;
  return cork.furrowed(cork.overgrown(colour, flank, 0.6F), {0.1F, 0.072F, 0.048F},
                       std::max(furrow, 0.8F * blocks.crack), height);
}

/// Narrow, pale ridges that part and join in a net of diamonds.
Texel ashBark(vec2 uv) {
  const Cork cork(uv, 30);
  const Blocks blocks(cork, cork.at, {48, 62}, 0.0011F, 37);
  const float fibres = tiledNoise(cork.at, {190, 34}, 38);
  // Lines that lean left cross lines that lean right. The ridges lie along both, chipped where their blocks end.
  const float across = 32 * (glm::mix(uv.x, cork.at.x, 0.5F) + 0.004F * (blocks.cell.random(7) + fibres + cork.grain)) +
                       0.7F * tiledNoise(uv, {14, 5}, 35);
  const float along = 4 * uv.y + 0.8F * tiledNoise(uv, {21, 5}, 36);
  const float left = std::abs(glm::fract(across + along) - 0.5F);
  const float right = std::abs(glm::fract(across - along) - 0.5F);
  const float fromRidge = std::min(left, right);
  const float broad = 0.085F + 0.16F * tiledNoise(uv, {30, 12}, 39);
  const float furrow = std::sqrt(glm::clamp(2.8F * (fromRidge - broad) - 0.1F, 0.0F, 1.0F));

  vec3 colour = glm::mix(vec3(0.185F, 0.162F, 0.125F), vec3(0.27F, 0.25F, 0.21F), blocks.cell.random(5));
  colour *= 1 + 1.3F * cork.grain + 0.5F * fibres + 0.5F * cork.ragged.y;
  const float height = -0.005F * furrow - 0.012F * fromRidge + 0.0006F * cork.grain +
                       0.0022F * (blocks.cell.chip() - 0.6F * blocks.crack + fibres);
  return cork.furrowed(cork.overgrown(colour, 1 - furrow, 0.4F), {0.15F, 0.118F, 0.08F},
                       std::max(furrow, 0.4F * blocks.crack), height);
}

/// Broad, flat plates that shed papery flakes: grey where they have weathered, and orange beneath.
Texel pineBark(vec2 uv) {
  const Cork cork(uv, 50);
  const Flake flake = flakeAt(cork.at + cork.ragged.y * vec2(0.018F, 0), {52, 26}, 1, 55);
  const Cell plate = cellAt(cork.at + 0.009F * vec2(flake.random(3), 2 * flake.random(4)), {13, 4}, 56);
  const float open = glm::smoothstep(-0.45F, 0.3F, tiledNoise(uv, {15, 8}, 57));
  const float flank = std::min(plate.border / (0.004F + 0.011F * open), 1.0F);
  const float furrow = (1 - flank * flank) * (0.55F + 0.45F * open);
  const Blocks blocks(cork, cork.at + shiftOf(plate), {11, 11}, 0.002F, 58);
  const Terrace leaf = terraceAt(3 * cork.ragged.x + 4 * flake.inside * flake.random(5) + 0.5F * cork.grain);

  const float weathered = 0.38F * flake.level + 0.36F * leaf.tone + 0.35F * plate.random(5) + 0.4F * cork.damp;
  vec3 colour =
      glm::mix(vec3(0.215F, 0.112F, 0.06F), vec3(0.155F, 0.11F, 0.083F), glm::smoothstep(0.2F, 0.55F, weathered));
  colour = glm::mix(colour, vec3(0.205F, 0.176F, 0.15F), glm::smoothstep(0.5F, 1.05F, weathered));
  // A flake's thin rim is bleached.
  colour *= (1 + 0.9F * cork.grain + 0.5F * cork.ragged.y + 0.25F * fade(0, 0.15F, flake.inside)) *
            (1 - 0.5F * flake.crevice) * (1 - 0.25F * leaf.crevice);
  const float height = 0.016F * (0.3F * plate.chip() * flank - furrow) + 0.003F * (flake.level - blocks.crack) +
                       0.002F * blocks.cell.chip() + 0.0007F * leaf.height;
  return cork.furrowed(cork.overgrown(colour, flank, 0.1F), {0.085F, 0.046F, 0.03F},
                       std::max(furrow, 0.7F * blocks.crack), height);
}

/// Thin, round scales the size of coins, dished and lifting at their rims, over a coppery skin.
Texel spruceBark(vec2 uv) {
  const Cork cork(uv, 70);
  const vec2 at = cork.at + 0.0025F * cork.grain;
  const Flake scale = flakeAt(at, {58, 44}, 1, 75);
  const Blocks blocks(cork, at, {19, 8}, 0.0022F, 76);

  const float weathered =
      0.5F * scale.level + 0.35F * scale.random(5) - 0.6F * cork.damp + 0.7F * cork.ragged.y + 0.15F;
  vec3 colour =
      glm::mix(vec3(0.098F, 0.06F, 0.042F), vec3(0.142F, 0.118F, 0.1F), glm::smoothstep(0.1F, 1.0F, weathered));
  const float rim = scale.level > 0 ? fade(0, 0.45F, scale.inside) : 0;
  colour *= (0.8F + 0.3F * scale.random(6) + 0.2F * rim + 1.2F * cork.grain) * (1 - 0.55F * scale.crevice);
  const float lift = glm::dot(scale.offset, vec2(scale.random(3) - 0.5F, -scale.random(4)));
  const float height =
      0.003F * (scale.level - blocks.crack) + 0.0012F * rim + 0.0018F * lift + 0.004F * blocks.cell.chip();
  return cork.furrowed(cork.overgrown(colour, scale.level, 0.45F), {0.075F, 0.045F, 0.03F}, 0.6F * blocks.crack,
                       height);
}

}  // namespace sylva
