#include "foliage/ground.h"

#include <array>

#include "foliage/cover.h"
#include "foliage/debris.h"
#include "foliage/painter.h"
#include "foliage/patterns.h"
#include "foliage/plants.h"
#include "foliage/seasons.h"

namespace sylva {
namespace {

Texel humus(vec2 uv) {
  const float crumbs = tiledNoise(uv, {200, 200}, 1, 2);
  return {.albedo = vec3(0.042F, 0.03F, 0.02F) * (1 + crumbs), .height = 0.004F * crumbs, .roughness = 0.95F};
}

/// Cushions of two sizes, heaped on each other. Each has its own green, and the folds between them are brown.
Texel cushions(vec2 uv) {
  constexpr std::array<vec3, 3> kColours{{{0.044F, 0.068F, 0.022F}, {0.072F, 0.098F, 0.026F}, {0.112F, 0.12F, 0.038F}}};
  const vec2 at = uv + 0.014F * vec2(tiledNoise(uv, {30, 30}, 40, 2), tiledNoise(uv, {30, 30}, 41, 2));
  const Cell large = cellAt(at, {13, 13}, 42);
  const Cell small = cellAt(at, {41, 41}, 43);
  const auto dome = [](const Cell& cell) { return std::max(1 - 1.7F * glm::dot(cell.offset, cell.offset), 0.0F); };
  const float height = 0.036F * dome(large) + 0.014F * dome(small) + 0.04F * tiledNoise(uv, {7, 7}, 44);
  Random own(large.id);
  Random tuft(small.id);
  const vec3 green = glm::mix(pickColour(own, kColours, 0.1F), pickColour(tuft, kColours, 0.2F), 0.45F);
  // Shoots hide the cushions' shape, so their colour has to show it.
  const float lumpy = glm::clamp(0.55F + 1.3F * tiledNoise(uv, {5, 5}, 45), 0.0F, 1.0F);
  const float crown = (1 + 0.75F * lumpy * (dome(large) - 0.7F)) * (0.72F + 0.42F * dome(small)) *
                      (1 + 0.6F * tiledNoise(uv, {9, 9}, 46, 2));
  return {
      .albedo = 0.58F * crown * glm::mix(vec3(0.05F, 0.042F, 0.018F), green, glm::smoothstep(-0.004F, 0.032F, height)),
      .height = height,
      .roughness = 0.95F};
}

/// Spirals of woody scales round a core.
void dropCone(Debris& debris) {
  constexpr int kScales = 60;
  const vec3 base = debris.place(0.028F, 0.034F);
  const vec3 along = debris.heading(0.05F);
  const vec3 side(-along.y, along.x, 0);
  const float length = debris.random.between(0.04F, 0.075F);
  for (int i = 0; i < kScales; ++i) {
    const float t = (i + 0.5F) / kScales;
    const vec2 turn = unitAt(kGoldenAngle * i) * (0.018F * std::sqrt(std::sin(kPi * std::pow(t, 0.7F))));
    const vec3 root = base + along * (length * t);
    const vec3 out = side * turn.x + vec3(0, 0, turn.y);
    const vec3 colour = vec3(0.085F, 0.056F, 0.038F) * debris.random.between(0.6F, 1.4F);
    addTube(debris.solids, {{root, root + 0.6F * out, root + out + 0.012F * along}, {0.005F, 0.003F}, colour, 1, 4});
  }
}

}  // namespace

Canvas paintTurf(int size, Season season) {
  Debris debris(size, humus, 1);
  Random& random = debris.random;
  for (int i = 0; i < 11000; ++i) {
    const vec3 root = debris.place(0.002F, 0.012F);
    const vec3 run = debris.heading(0) * random.between(0.04F, 0.13F);
    debris.addStraw(root, run, 0.003F, 0.004F, pickColour(random, kStrawColours, 0.2F) * 0.55F);
  }
  for (int tuft = 0; tuft < 3000; ++tuft) {
    const vec3 centre = debris.place(0.004F, 0.012F);
    const vec3 lean = debris.heading(0) * 0.5F;
    const vec3 colour = pickColour(random, kGrassColours, 0.22F) * vec3(1.15F, 1, 1.1F);
    const float vigour = random.between(0.5F, 1.2F);
    for (int i = 0; i < 13; ++i) {
      const vec3 out = debris.heading(0);
      const float length = vigour * random.between(0.03F, 0.1F);
      const vec3 shade =
          random.unit() < 0.1F ? pickColour(random, kStrawColours, 0.2F) : colour * random.between(0.75F, 1.25F);
      debris.addStraw(centre + 0.012F * out, (out + lean) * length, 0.4F * length, 0.0045F, shade);
    }
  }
  Canvas turf = std::move(debris).finish();
  // Where the meadow's blades end, the ground must carry on in their colour.
  vec3 meadow(0);
  for (uint32_t seed = 1; seed <= kCoverVariants; ++seed)
    meadow += meanColour(growCover(CoverKind::Grass, seed, season).front().mesh);
  const vec3 gain = meadow / static_cast<float>(kCoverVariants) / meanOf(turf).albedo;
  for (Texel& texel : turf.pixels) texel.albedo *= gain;
  return turf;
}

Canvas paintLitter(int size, Season season) {
  Debris debris(size, humus, 2);
  Mesh oak;
  Mesh beech;
  Mesh birch;
  debris.dropLeaves(oak, kOakLeaf, 900, 0.1F, 0.04F, season);
  debris.dropLeaves(beech, kBeechLeaf, 2200, 0.075F, 0.04F, season);
  debris.dropLeaves(birch, kBirchLeaf, 1300, 0.048F, 0.044F, season);
  // Fresh leaves bury the scraps.
  debris.dropScraps(16000, 0.02F, 0.004F, 0.048F * (1 - 0.6F * kFreshlyFallen[season]));
  debris.dropNeedles(1200, 0.03F, 0.052F);
  debris.dropTwigs(260, 0.032F, 0.056F);
  return std::move(debris).finish({{&oak, 0.82F, 0, &kOakLeaf, 0.7F},
                                   {&beech, 0.76F, 0, &kBeechLeaf, 0.7F},
                                   {&birch, 0.84F, 0, &kBirchLeaf, 0.7F}});
}

Canvas paintNeedles(int size) {
  constexpr std::array<vec3, 4> kColours{
      {{0.055F, 0.038F, 0.022F}, {0.1F, 0.06F, 0.026F}, {0.15F, 0.088F, 0.034F}, {0.2F, 0.14F, 0.065F}}};
  Debris debris(size, humus, 3);
  Random& random = debris.random;
  for (int pair = 0; pair < 32000; ++pair) {
    const float level = random.unit();
    vec3 root = debris.place(0.012F * level, 0.002F + 0.012F * level);
    const float drift = tiledNoise(vec2(root) / kGroundTileSize, {11, 11}, 30, 2);
    root.z += 0.014F * (drift + 0.3F);
    const vec3 run = debris.heading(0.05F) * random.between(0.035F, 0.075F);
    const vec3 splay = vec3(-run.y, run.x, 0) * random.between(0.03F, 0.22F);
    const vec3 colour = pickColour(random, kColours, 0.2F) * (0.4F + 0.65F * level) * (1 + 0.5F * drift);
    debris.addStraw(root, run + splay, 0.001F, 0.0026F, colour);
    debris.addStraw(root, run - splay, 0.001F, 0.0026F, colour);
  }
  // Moss pushes through where the drifts are thin.
  for (int shoot = 0; shoot < 60000; ++shoot) {
    const vec3 root = debris.place(0.009F, 0.014F);
    const vec2 uv = vec2(root) / kGroundTileSize;
    if (tiledNoise(uv, {11, 11}, 30, 2) + tiledNoise(uv, {37, 37}, 31) > random.between(-0.5F, -0.1F)) continue;
    const vec3 run = debris.heading(0) * random.between(0.008F, 0.018F);
    debris.addStraw(root, run, 0.005F, 0.005F, pickColour(random, kGrassColours, 0.3F) * 0.65F);
  }
  debris.dropScraps(1500, 0.018F, 0.012F, 0.022F);
  debris.dropTwigs(300, 0.014F, 0.028F);
  for (int i = 0; i < 30; ++i) dropCone(debris);
  return std::move(debris).finish();
}

Canvas paintMoss(int size) {
  Debris debris(size, cushions, 5);
  Random& random = debris.random;
  for (int shoot = 0; shoot < 60000; ++shoot) {
    const vec3 root = debris.place(0.002F, 0.008F);
    const vec3 colour = cushions(vec2(root) / kGroundTileSize).albedo * random.between(1.8F, 2.8F);
    const vec3 lean = debris.heading(0);
    for (int leaf = 0; leaf < 3; ++leaf) {
      const vec3 out = debris.heading(0) + 0.5F * lean;
      const vec3 run = out * random.between(0.005F, 0.012F) + vec3(0, 0, 0.003F);
      addBlade(debris.straws, {{root, root + 0.5F * run, root + run},
                               glm::normalize(vec3(run.y, -run.x, 0)),
                               0.0036F,
                               BladeOutline::Tapered,
                               1,
                               0.8F * colour,
                               colour * vec3(1.7F, 1.5F, 1.3F)});
    }
  }
  debris.dropNeedles(1500, 0.005F, 0.013F);
  debris.dropScraps(300, 0.018F, 0.006F, 0.013F);
  debris.dropTwigs(50, 0.004F, 0.012F);
  return std::move(debris).finish();
}

}  // namespace sylva
