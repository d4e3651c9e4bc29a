#include <algorithm>

#include "foliage/ground.h"
#include "foliage/painter.h"
#include "foliage/patterns.h"

namespace sylva {
namespace {

/// Round crusts that grow outwards in colonies, and die back in the middle.
vec3 withLichen(vec3 colour, vec2 uv, float grain) {
  const vec2 frill(tiledNoise(uv, {110, 110}, 20, 2), tiledNoise(uv, {110, 110}, 21, 2));
  const float colony = tiledNoise(uv, {5, 5}, 22, 2);
  for (const int count : {15, 34, 75}) {
    const Cell crust = cellAt(uv + 0.016F * frill, {count, count}, 23);
    const float radius = (0.1F + 1.5F * colony) * crust.random(0) + 0.14F * crust.random(2) - 0.05F;
    if (radius < 0.1F) continue;
    const float out = glm::length(crust.offset) / radius;
    const float species = crust.random(1);
    const vec3 own = species < 0.6F   ? vec3(0.23F, 0.25F, 0.19F)
                     : species < 0.9F ? vec3(0.31F, 0.31F, 0.275F)
                                      : vec3(0.2F, 0.19F, 0.085F);
    colour = glm::mix(colour, own * (1 + grain),
                      fade(0.85F, 1, out) * std::clamp(0.45F + 0.4F * out + 1.3F * grain, 0.0F, 1.0F));
  }
  return colour;
}

/// A tilted plate whose edge is a sharp step in places, and elsewhere a slope up to about `bevel` wide.
float plate(const Cell& cell, float bevel, float wear) {
  const float width = bevel * std::max(0.25F + 0.6F * cell.random(7) + 1.8F * wear, 0.1F);
  return cell.chip() * std::min(cell.border / width, 1.0F);
}

Texel cliffFace(vec2 uv) {
  const vec2 ragged(tiledNoise(uv, {12, 12}, 10, 4), tiledNoise(uv, {17, 17}, 11, 4));
  const float grain = tiledNoise(uv, {230, 230}, 12, 2);
  // Edges are stepped as well as bent, or the plates would look melted.
  const Cell step = cellAt(uv + 0.02F * ragged, {17, 31}, 13);
  const vec2 at = uv + 0.03F * ragged + 0.009F * vec2(step.random(0), step.random(1));
  // Slabs break into faces, and faces into chips, each by itself.
  const Cell slab = cellAt(at, {4, 6}, 14);
  const vec2 onSlab = at + vec2(slab.random(3), slab.random(4));
  const Cell face = cellAt(onSlab, {9, 14}, 15);
  const Cell chip = cellAt(onSlab + face.random(3), {30, 46}, 16);
  const float gape = glm::smoothstep(0.5F, 1.3F, slab.borderRandom() + 1.5F * ragged.x);
  const float joint = fade(0, 0.0008F + 0.004F * gape, slab.border + 0.003F * grain) * std::min(4 * gape, 1.0F);
  const float crack = fade(0, 0.0012F, face.border) * glm::smoothstep(0.65F, 0.9F, face.borderRandom() + ragged.y);
  const Terrace bed = terraceAt(5 * tiledNoise(onSlab, {3, 15}, 17, 3) + face.chip() + 0.25F * grain);

  vec3 colour = glm::mix(vec3(0.122F, 0.12F, 0.105F), vec3(0.15F, 0.125F, 0.088F),
                         0.4F * slab.random(5) + 0.3F * bed.tone + 0.3F * face.random(5));
  colour *=
      (0.62F + 0.2F * slab.random(6) + 0.3F * face.random(6) + 0.2F * chip.random(6) + 0.8F * grain + 0.5F * ragged.x) *
      (1 - 0.3F * bed.crevice);
  // Water runs down the face in streaks, and moss keeps to the open joints.
  const float streak = tiledNoise(uv + 0.015F * ragged, {22, 4}, 18, 3) + tiledNoise(uv, {4, 3}, 19) + 0.25F * grain;
  colour *= glm::mix(vec3(1), vec3(0.58F, 0.6F, 0.56F), glm::smoothstep(0.0F, 0.4F, streak));
  colour = withLichen(colour, uv, grain);
  colour = glm::mix(colour, vec3(0.05F, 0.064F, 0.024F) * (1 + 2 * grain),
                    0.8F * gape * fade(0, 0.006F, slab.border + 0.03F * ragged.y + 0.012F * grain));
  return {.albedo = colour * (1 - 0.7F * joint) * (1 - 0.45F * crack),
          .height = 0.07F * plate(slab, 0.05F, ragged.y) + 0.036F * plate(face, 0.022F, ragged.x) +
                    0.008F * plate(chip, 0.006F, ragged.y) + 0.016F * ragged.y + 0.0025F * bed.height +
                    0.0016F * grain - 0.02F * joint - 0.003F * crack,
          .roughness = 0.8F + 0.1F * grain};
}

}  // namespace

Canvas paintRock(int size) { return paintTile(size, kGroundTileSize, cliffFace); }

}  // namespace sylva
