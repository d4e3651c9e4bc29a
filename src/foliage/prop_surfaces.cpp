#include "foliage/prop_surfaces.h"

#include <algorithm>
#include <cmath>

#include "foliage/painter.h"
#include "foliage/patterns.h"

namespace sylva {
namespace {

/// How much a rosette of lichen covers a point. Old ones die from the middle.
float rosette(const Flake& disc, float fray) {
  if (disc.level == 0) return 0;
  const float inside = disc.inside - 0.55F * disc.random(1) + fray;
  return glm::smoothstep(0.08F, 0.14F, inside) * (1 - 0.8F * glm::smoothstep(0.3F, 0.6F, inside) * disc.random(2));
}

Texel stone(vec2 uv) {
  const vec2 ragged(tiledNoise(uv, {14, 14}, 210, 4), tiledNoise(uv, {19, 19}, 211, 4));
  const float grit = tiledNoise(uv, {150, 150}, 212, 2);
  const float region = tiledNoise(uv, {4, 4}, 213, 3);
  const vec2 at = uv + 0.03F * ragged;
  const Cell crystal = cellAt(uv, {330, 330}, 214);
  const Cell spall = cellAt(at, {13, 17}, 215);
  const Cell chip = cellAt(at + spall.random(3), {47, 58}, 216);
  const Cell slab = cellAt(uv + 0.018F * ragged, {3, 5}, 217);
  const float hairline = fade(0, 0.0014F, slab.border) * glm::smoothstep(0.5F, 0.9F, slab.borderRandom() + ragged.x);
  const float pit = fade(0.4F, 1.1F, glm::length(markAt(at, {52, 52}, 0.25F + region, vec2(0.004F), 218)) + grit);
  // The weathered crust comes away in sheets, which leaves stains with hard edges.
  const Terrace crust = terraceAt(6 * region + 3.5F * ragged.x + 0.7F * chip.chip() + 0.8F * grit);

  vec3 colour = glm::mix(vec3(0.165F, 0.162F, 0.152F), vec3(0.295F, 0.265F, 0.215F), crust.tone);
  const float mineral = crystal.random(5);
  colour *= (mineral < 0.1F    ? 0.6F
             : mineral > 0.92F ? 1.4F
                               : 0.88F + 0.24F * mineral) *
            (0.9F + 0.1F * spall.random(6) + 0.12F * chip.random(6) + 0.6F * grit + 0.6F * ragged.y);
  const float rust = glm::smoothstep(0.1F, 0.35F, tiledNoise(at, {7, 4}, 219, 2) + 0.3F * grit);
  colour *= glm::mix(vec3(1), vec3(1.08F, 0.88F, 0.66F), 0.7F * rust);
  const float soot = glm::smoothstep(0.04F, 0.2F, 0.7F * grit - 0.8F * region + 0.7F * ragged.y);
  colour *= glm::mix(vec3(1), vec3(0.48F, 0.5F, 0.43F), soot);

  const float fray = 0.5F * grit + 0.7F * ragged.y + 0.9F * region + 0.05F;
  const Flake broad = flakeAt(at, {15, 15}, 0.3F, 220);
  const float lichen = std::max(rosette(broad, fray), rosette(flakeAt(at, {48, 48}, 0.22F, 221), fray + region));
  const vec3 thallus = glm::mix(vec3(0.3F, 0.35F, 0.22F), vec3(0.44F, 0.46F, 0.4F), broad.random(3));
  colour = glm::mix(colour, thallus * (0.85F + 0.3F * mineral + 0.5F * grit), 0.8F * lichen);
  const float broken = 0.25F + 0.75F * glm::smoothstep(-0.1F, 0.25F, tiledNoise(uv, {5, 6}, 222));
  return {.albedo = colour * (1 - 0.55F * std::max(hairline, pit)) * (1 - 0.2F * crust.crevice),
          .height = 0.011F * broken * spall.chip() * std::min(spall.border / 0.008F, 1.0F) +
                    0.003F * broken * chip.chip() * std::min(chip.border / 0.003F, 1.0F) + 0.0016F * crust.height +
                    0.007F * ragged.y + 0.0014F * grit + 0.0004F * mineral - 0.003F * (hairline + pit),
          .roughness = 0.8F - 0.15F * mineral + 0.15F * lichen};
}

Texel deadwood(vec2 uv) {
  const vec2 knot = markAt(uv, {3, 2}, 0.6F, {0.022F, 0.034F}, 230);
  const float fromKnot = glm::length(knot);
  // The grain parts to flow round a knot.
  const vec2 at = uv + vec2(0.022F * tiledNoise(uv, {5, 4}, 231, 2) - 0.006F * knot.x * fade(0, 2.5F, fromKnot), 0);
  const float fibres = tiledNoise(at, {210, 9}, 232, 2);
  const float streaks = tiledNoise(at, {34, 3}, 233, 3);
  const float speckle = tiledNoise(uv, {150, 90}, 234, 2);
  const Cell strip = cellAt(at + vec2(0.002F * fibres, 0), {26, 2}, 235);
  const float open = glm::smoothstep(-0.1F, 0.35F, tiledNoise(uv, {24, 5}, 236));
  const float check = fade(0, 0.0004F + 0.0035F * open, strip.border) * std::min(4 * open, 1.0F);
  const float hole = fade(0.6F, 1.1F, glm::length(markAt(uv, {22, 18}, 0.14F, vec2(0.003F), 237)));
  const float weathered = glm::smoothstep(-0.3F, 0.2F, tiledNoise(at, {9, 3}, 238, 3) + 0.6F * streaks + 0.4F * fibres);

  vec3 colour = glm::mix(vec3(0.11F, 0.08F, 0.052F), vec3(0.2F, 0.19F, 0.17F), weathered);
  colour *= (0.88F + 0.24F * strip.random(5) + fibres + 0.7F * streaks + 0.8F * speckle) *
            (1 - fade(0.5F, 1.2F, fromKnot) * (0.45F + 0.15F * std::sin(16 * fromKnot)));
  return {.albedo = colour * (1 - 0.8F * std::max(check, hole)),
          .height =
              0.001F * speckle + 0.0035F * fibres + 0.008F * streaks + 0.002F * strip.chip() - 0.006F * (check + hole),
          .roughness = 0.82F + 0.15F * check};
}

Texel endGrain(vec2 uv) {
  const vec2 place = (uv - 0.5F) / kEndGrainRadius;
  const float out = glm::length(place);
  const vec2 fromPith = place - vec2(0.09F, -0.06F) * std::max(1 - out, 0.0F);
  const vec2 polar(std::atan2(fromPith.y, fromPith.x) / (2 * kPi) + 0.5F, 0.5F * glm::length(fromPith));
  const float grit = tiledNoise(uv, {130, 130}, 250, 2);
  const float years = 50 * polar.y + 1.1F * tiledNoise(uv, {5, 5}, 251, 2) + 2 * tiledNoise({0, polar.y}, {1, 14}, 252);
  const float latewood = glm::smoothstep(0.4F, 0.95F, glm::fract(years));
  // Drying splits the wood along its rays.
  const float rays = 13 * polar.x + 0.12F * tiledNoise(polar, {9, 16}, 253, 2);
  const uint32_t ray = hash(static_cast<uint32_t>(rays + 13) % 13, 254);
  const float aside = std::abs(glm::fract(rays) - 0.25F - 0.5F * unitFloat(hash(ray))) * polar.y;
  const float gape = 0.06F * (unitFloat(ray) - 0.25F) * (1 - 2 * std::abs(out - unitFloat(ray)));
  const float check = gape > 0 && out < 1 ? fade(0.3F * gape, gape, aside) : 0;
  const float kerf = tiledNoise(uv, {2, 46}, 255, 2);
  const float bark = glm::smoothstep(0.92F, 0.94F, out + 0.04F * grit);

  vec3 colour = glm::mix(vec3(0.16F, 0.11F, 0.068F), vec3(0.22F, 0.185F, 0.135F), glm::smoothstep(0.5F, 0.7F, out));
  const float stain = glm::smoothstep(-0.1F, 0.3F, tiledNoise(polar, {22, 3}, 256, 3) + 0.4F * grit);
  colour = glm::mix(colour, vec3(0.075F, 0.07F, 0.058F), 0.8F * stain * std::min(out + 0.3F, 1.0F)) *
           (1 - 0.35F * latewood + 0.4F * kerf);
  return {.albedo = glm::mix(colour, vec3(0.06F, 0.042F, 0.03F), bark) * (1 + 0.7F * grit) * (1 - 0.85F * check),
          .height = (1 - bark) * (0.0007F * latewood + 0.002F * kerf - 0.006F * check) + 0.001F * grit};
}

}  // namespace

Canvas paintStone(int size) { return paintTile(size, kStoneTileSize, stone); }

Canvas paintDeadwood(int size) { return paintTile(size, kBarkTileSize, deadwood); }

Canvas paintEndGrain(int size) { return paintTile(size, 0.5F, endGrain); }

}  // namespace sylva
