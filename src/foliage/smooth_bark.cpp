// Barks whose skin stretches as the trunk grows, and keeps its lenticels and scars.

#include <algorithm>
#include <cmath>

#include "foliage/bark.h"
#include "foliage/patterns.h"

namespace sylva {
namespace {

float spot(vec2 mark) { return fade(0.55F, 1.1F, glm::length(mark)); }

/// What all smooth barks share.
struct Skin {
  Skin(vec2 uv, uint32_t seed, float roughness)
      : grain(tiledNoise(uv, {260, 330}, seed, 2)),
        ragged(tiledNoise(uv, {70, 55}, seed + 1, 3)),
        wrinkles(tiledNoise(uv, {18, 130}, seed + 2, 2)),
        bands(tiledNoise(uv, {3, 11}, seed + 3, 2)),
        blotches(tiledNoise(uv, {13, 15}, seed + 5, 2)),
        at(uv + vec2(0.002F * ragged, 0.009F * tiledNoise(uv, {9, 9}, seed + 4) + 0.002F * ragged)) {
    texel.height = 0.0012F * wrinkles * (1 - 2 * bands) + 0.006F * bands + 0.004F * blotches + 0.0004F * grain;
    texel.roughness = roughness + 0.15F * grain;
  }

  void colour(const vec3& albedo) { texel.albedo = albedo * (1 + 0.55F * grain + 0.3F * wrinkles + 0.25F * ragged); }

  /// Lays something matt over `share` of the skin, `rise` metres proud of it.
  void coat(float share, const vec3& albedo, float rise) {
    texel.albedo = glm::mix(texel.albedo, albedo, share);
    texel.height += share * rise;
    texel.roughness = glm::mix(texel.roughness, 0.92F, share);
  }

  /// Dark, broken cork where the skin has burst.
  void burst(float share, const vec3& albedo) {
    const float chink = fade(0, 0.07F, std::abs(ragged + 0.4F * wrinkles));
    coat(share, albedo * (1.1F + 1.6F * grain + 1.2F * wrinkles - 0.6F * chink),
         0.002F + 0.003F * ragged + 0.002F * grain - 0.0015F * chink);
  }

  /// A diamond of cork with raised lips, split down its middle.
  void diamond(vec2 mark, float tatter, const vec3& albedo) {
    const float out = std::abs(mark.x) + std::abs(mark.y) + tatter + glm::smoothstep(1.0F, 1.25F, std::abs(mark.y));
    texel.albedo *= 1 - 0.25F * fade(0.9F, 1.3F, out);
    burst(fade(0.8F, 1, out), albedo);
    coat(fade(0, 0.22F, std::abs(mark.x + 0.6F * ragged)) * fade(0.5F, 0.95F, out), 0.3F * albedo, -0.004F);
  }

  /// Where a branch was shed: a knot in stained, puckered skin, under a ridge that droops by `droop` to either side.
  void scar(vec2 mark, float droop, float darkness, const vec3& albedo) {
    if (std::abs(mark.x) > 1.25F || std::abs(mark.y) > 1.25F) return;
    const float near = fade(0.2F, 1.2F, glm::length(mark));
    mark += vec2(0.5F * wrinkles, 0.55F * blotches) * near;
    const float across = std::abs(mark.x);
    const float knot = glm::length((mark + vec2(0, 0.15F)) * vec2(3, 2.6F + 2 * across)) + 0.9F * ragged;
    const float pucker = std::sin(9 * knot + 7 * ragged + 12 * blotches) * near;
    texel.height += 0.008F * near * near + 0.0004F * pucker - 0.004F * fade(0.2F, 0.9F, knot);
    texel.albedo *= 1 - near * (0.45F - 0.08F * pucker + 0.8F * ragged);
    const float arch = mark.y - 0.62F + droop * std::sqrt(across * across + 0.02F);
    const float ridge = std::abs(arch) / 0.24F + 0.7F * across + 1.9F * ragged + 1.6F * wrinkles;
    if (droop > 0) burst(darkness * fade(0.5F, 0.95F, ridge) * fade(0.9F, 1.2F, glm::length(mark)), albedo);
    burst(darkness * fade(0.75F, 1.1F, knot), albedo * (1.5F + 0.7F * pucker));
  }

  /// Round crusts of lichen that run together, each of its own colour and with a dark line at its edge.
  void lichen(ivec2 count, float share, float strength, uint32_t seed) {
    const Flake crust =
        flakeAt(at + vec2(0.035F * ragged + 0.06F * blotches + 0.02F * wrinkles, 0.009F * grain + 0.05F * bands), count,
                share, seed);
    texel.albedo *= 1 - 0.45F * strength * crust.crevice * glm::smoothstep(-0.15F, 0.1F, blotches);
    if (crust.level == 0) return;
    vec3 albedo = glm::mix(vec3(0.17F, 0.195F, 0.135F), vec3(0.35F, 0.35F, 0.315F), crust.random(3));
    // It is palest at its growing edge, and dotted with fruit in the middle.
    albedo *= 1 + 0.8F * grain - 0.25F * crust.inside;
    albedo *= 1 - 0.65F * glm::smoothstep(0.2F, 0.3F, -grain) * glm::smoothstep(0.2F, 0.5F, crust.inside);
    const float worn = glm::smoothstep(-0.15F, 0.12F, ragged + 0.7F * grain + 0.6F * blotches + 0.2F * crust.random(5));
    coat(strength * worn * (0.35F + 0.65F * crust.random(4)), albedo, 0.0004F);
  }

  /// Algae, in streaks where rain runs down.
  void algae(float strength, uint32_t seed) {
    const float wet = tiledNoise(at, {12, 2}, seed, 3) + 0.55F * grain + 0.25F * ragged;
    texel.albedo *= glm::mix(vec3(1), vec3(0.56F, 0.63F, 0.42F), strength * glm::smoothstep(-0.05F, 0.32F, wet));
  }

  float grain;
  float ragged;
  float wrinkles;
  float bands;
  float blotches;
  vec2 at;
  Texel texel;
};

}  // namespace

/// Grey-green under a pale bloom, pitted with belts of small diamonds, with a dark eye at each scar.
Texel aspenBark(vec2 uv) {
  constexpr vec3 kCork(0.06F, 0.054F, 0.044F);
  Skin skin(uv, 200, 0.66F);
  const float bloom = glm::smoothstep(-0.3F, 0.3F, skin.bands + 0.5F * skin.blotches + 0.5F * skin.wrinkles);
  skin.colour(glm::mix(vec3(0.245F, 0.245F, 0.18F), vec3(0.4F, 0.395F, 0.33F), bloom));
  skin.lichen({14, 22}, 0.07F, 0.6F, 209);
  skin.coat(0.7F * spot(markAt(skin.at, {60, 90}, 0.5F, {0.0045F, 0.002F}, 212)), 2.0F * kCork, 0.0008F);
  const float belt = glm::smoothstep(-0.2F, 0.2F, -skin.bands);
  skin.diamond(markAt(skin.at, {38, 33}, 0.6F, vec2(0.0095F) * (0.3F + 0.8F * belt), 213),
               1.3F * skin.ragged + skin.grain, kCork);
  skin.diamond(markAt(skin.at, {20, 14}, 0.4F, vec2(0.017F, 0.021F) * (0.05F + belt), 210),
               1.6F * skin.ragged + skin.wrinkles, kCork);
  skin.scar(markAt(skin.at, {3, 4}, 0.36F, {0.1F, 0.06F}, 211), 0.6F, 1, 0.7F * kCork);
  return skin.texel;
}

/// White paper with long lenticels, which peels in strips and bursts into black diamonds and bars.
Texel birchBark(vec2 uv) {
  constexpr vec3 kCork(0.036F, 0.031F, 0.027F);
  Skin skin(uv, 300, 0.6F);
  const Flake strip = flakeAt(skin.at + vec2(0.07F * skin.wrinkles + 0.02F * skin.ragged, 0), {8, 52}, 1, 314);
  // Where the outer paper is gone, a warmer layer shows.
  const vec3 paper = strip.level == 0 ? vec3(0.56F, 0.495F, 0.41F) : vec3(0.61F, 0.59F, 0.545F);
  const float cork = tiledNoise(skin.at, {6, 30}, 313, 2) - 0.6F * skin.bands + 0.5F * skin.wrinkles;
  const float grime = glm::smoothstep(-0.05F, 0.4F, cork + 0.4F * skin.blotches + 0.5F * skin.grain);
  skin.colour(paper * (0.88F + 0.16F * strip.random(3) - 0.22F * strip.crevice) *
              glm::mix(vec3(1), vec3(0.5F, 0.51F, 0.46F), grime));
  skin.texel.height += 0.0009F * strip.level;
  skin.algae(0.2F, 316);
  skin.coat(0.6F * spot(markAt(skin.at, {44, 170}, 0.35F, {0.008F, 0.0012F}, 315)), {0.2F, 0.15F, 0.11F}, 0.0003F);
  skin.coat(0.9F * spot(markAt(skin.at, {14, 95}, 0.42F, {0.027F, 0.0021F}, 310)), {0.075F, 0.055F, 0.042F}, 0.0008F);
  skin.burst(glm::smoothstep(0.27F, 0.32F, cork + 0.16F * skin.ragged + 0.1F * skin.grain), kCork);
  skin.diamond(markAt(skin.at, {7, 4}, 0.3F, {0.04F, 0.09F}, 312),
               0.9F * skin.ragged + 0.7F * skin.wrinkles + 1.1F * skin.blotches, kCork);
  skin.scar(markAt(skin.at, {3, 3}, 0.45F, {0.115F, 0.085F}, 311), 1.1F, 1, kCork);
  return skin.texel;
}

/// Pewter skin over soft muscles, finely creased, mapped with lichen and streaked with algae.
Texel beechBark(vec2 uv) {
  Skin skin(uv, 400, 0.7F);
  skin.colour(vec3(0.17F, 0.163F, 0.145F) * (1 + 0.7F * skin.bands + 0.45F * skin.blotches + 0.3F * skin.ragged));
  const float crease = fade(0, 0.05F, std::abs(skin.wrinkles)) * glm::smoothstep(0.0F, 0.3F, -skin.bands);
  skin.coat(0.6F * crease, {0.08F, 0.075F, 0.065F}, -0.001F);
  const float stretch = spot(markAt(skin.at, {70, 12}, 0.3F, {0.0016F, 0.03F}, 414));
  skin.coat(0.4F * stretch, {0.085F, 0.075F, 0.06F}, -0.001F);
  skin.texel.height += 0.022F * tiledNoise(uv, {7, 2}, 415);
  skin.algae(0.85F, 412);
  skin.lichen({16, 27}, 0.3F, 0.7F, 413);
  skin.lichen({60, 80}, 0.05F, 0.9F, 416);
  skin.coat(0.55F * spot(markAt(skin.at, {75, 110}, 0.4F, {0.0035F, 0.0017F}, 411)), {0.12F, 0.1F, 0.075F}, 0.0011F);
  skin.scar(markAt(skin.at, {3, 3}, 0.35F, {0.125F, 0.08F}, 410), 1.0F, 0.75F, {0.06F, 0.056F, 0.046F});
  return skin.texel;
}

/// Ash-grey skin with blisters of resin and whorls of round scars, beginning to crack into square scales.
Texel firBark(vec2 uv) {
  Skin skin(uv, 500, 0.74F);
  const Cell scale =
      cellAt(skin.at + vec2(0.009F * skin.ragged, 0.012F * skin.blotches + 0.006F * skin.wrinkles), {46, 24}, 511);
  const float aged = glm::smoothstep(-0.05F, 0.3F, tiledNoise(uv, {8, 3}, 512) + 0.3F * scale.random(7) - 0.08F);
  const vec3 grey = glm::mix(vec3(0.16F, 0.15F, 0.132F), vec3(0.12F, 0.094F, 0.074F), aged * scale.random(3));
  skin.colour(
      grey * (1 + 0.5F * skin.bands + 0.7F * skin.ragged + 0.5F * skin.grain + 0.4F * aged * (scale.random(4) - 0.5F)));
  skin.texel.height += aged * 0.002F * scale.chip() + 0.0014F * skin.ragged + 0.0004F * skin.grain;
  skin.algae(0.45F, 513);
  skin.lichen({20, 36}, 0.2F, 0.85F, 514);
  skin.coat(0.7F * spot(markAt(skin.at, {64, 120}, 0.5F, {0.005F, 0.0016F}, 515)), {0.14F, 0.085F, 0.052F}, 0.0012F);

  const vec2 blister =
      markAt(skin.at, {24, 36}, 0.5F, {0.016F, 0.0075F}, 510) + 0.6F * vec2(skin.ragged, skin.wrinkles);
  const float dome = std::max(1 - glm::dot(blister, blister), 0.0F) * (1 - 0.7F * aged);
  skin.texel.height += 0.0045F * dome * std::sqrt(dome);
  skin.texel.albedo *= 1 + 0.35F * dome - 0.3F * spot((blister + vec2(0, 0.6F)) * 1.2F) * (1 - dome) * (1 - aged);
  skin.texel.roughness -= 0.08F * dome;

  const float crack = fade(0, 0.002F, scale.border + 0.002F * skin.grain) *
                      glm::smoothstep(0.8F, 1.3F, 0.7F * scale.borderRandom() + aged);
  skin.coat(0.85F * crack, {0.05F, 0.032F, 0.022F}, -0.003F);
  // Resin runs from some blisters, and dries white.
  const vec2 run = markAt(skin.at, {14, 4}, 0.2F, {0.0045F, 0.09F}, 516);
  const float resin = fade(0.6F, 1, glm::length(run * vec2(1.3F - 0.5F * run.y, 1)) + skin.ragged);
  skin.coat(0.65F * resin, vec3(0.42F, 0.39F, 0.3F) * (1 + skin.wrinkles), 0.001F);
  skin.scar(markAt(skin.at, {6, 2}, 0.55F, {0.062F, 0.05F}, 517), 0, 0.8F, {0.06F, 0.046F, 0.036F});
  return skin.texel;
}

}  // namespace sylva
