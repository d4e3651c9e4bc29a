#include "foliage/ground.h"

#include <array>

#include "foliage/cover.h"
#include "foliage/flatten.h"
#include "foliage/painter.h"
#include "foliage/patterns.h"
#include "foliage/plants.h"

namespace sylva {
namespace {

constexpr Window kTile{.width = kGroundTileSize, .tiles = true};

Texel humus(vec2 uv) {
  const float crumbs = tiledNoise(uv, {200, 200}, 1, 2);
  return {.albedo = vec3(0.042F, 0.03F, 0.02F) * (1 + crumbs), .height = 0.004F * crumbs, .roughness = 0.95F};
}

Texel troddenEarth(vec2 uv) {
  const float grit = tiledNoise(uv, {420, 420}, 2);
  const vec2 ragged(tiledNoise(uv, {60, 60}, 3, 2), tiledNoise(uv, {60, 60}, 4, 2));
  const float swell = tiledNoise(uv, {9, 9}, 5, 3);
  const Cell crumb = cellAt(uv + 0.006F * ragged, {150, 150}, 6);
  // Feet pack the high ground smooth and pale, and loose crumbs gather in the hollows.
  const float loose = fade(-0.25F, 0.25F, swell + 0.5F * ragged.x);
  const float lump = fade(0.1F, 0.7F, glm::length(crumb.offset)) * crumb.random(3) * (0.25F + loose);
  const vec3 colour = glm::mix(vec3(0.125F, 0.095F, 0.066F), vec3(0.095F, 0.069F, 0.046F), loose);
  return {.albedo = colour * (0.85F + 0.6F * grit + 0.45F * lump + 0.45F * ragged.y),
          .height = 0.025F * swell + 0.005F * lump + 0.007F * ragged.x + 0.0016F * grit,
          .roughness = 0.88F + 0.08F * loose};
}

Texel stone(vec2 uv) {
  const vec2 ragged(tiledNoise(uv, {12, 12}, 10, 4), tiledNoise(uv, {17, 17}, 11, 3));
  const float grain = tiledNoise(uv, {190, 190}, 12, 2);
  const vec2 at = uv + 0.035F * ragged;
  // Slabs break into faces, and faces into chips, each by itself.
  const Cell slab = cellAt(at, {4, 6}, 14);
  const vec2 onSlab = at + vec2(slab.random(3), slab.random(4));
  const Cell face = cellAt(onSlab, {11, 17}, 15);
  const Cell chip = cellAt(onSlab + face.random(3), {42, 56}, 16);
  const float joint =
      fade(0, 0.0022F, slab.border + 0.003F * grain) * glm::smoothstep(0.45F, 0.9F, slab.borderRandom() + ragged.x);
  const Terrace bed = terraceAt(7 * tiledNoise(onSlab, {4, 13}, 17, 3) + face.chip() + 0.4F * grain);

  vec3 colour = glm::mix(vec3(0.178F, 0.176F, 0.168F), vec3(0.205F, 0.178F, 0.14F),
                         0.35F * slab.random(5) + 0.4F * bed.tone + ragged.y);
  colour *= (0.78F + 0.2F * face.random(6) + 0.2F * chip.random(6) + 0.9F * grain + 0.6F * ragged.x) *
            (1 - 0.3F * bed.crevice);
  const float growth = tiledNoise(uv, {21, 21}, 19, 3) + 0.45F * grain + 0.4F * ragged.x;
  const float lichen = glm::smoothstep(0.2F, 0.26F, growth);
  colour = glm::mix(colour, vec3(0.3F, 0.32F, 0.255F), 0.65F * lichen);
  colour = glm::mix(colour, vec3(0.07F, 0.076F, 0.052F), 0.6F * fade(-0.32F, -0.16F, growth));
  return {.albedo = colour * (1 - 0.5F * joint),
          .height = 0.04F * slab.chip() * std::min(slab.border / 0.025F, 1.0F) +
                    0.024F * face.chip() * std::min(face.border / 0.01F, 1.0F) + 0.005F * chip.chip() +
                    0.025F * ragged.y + 0.003F * bed.height + 0.002F * grain - 0.012F * joint,
          .roughness = 0.78F + 0.1F * grain + 0.12F * lichen};
}

/// Things dropped on a tile of ground, with Z up.
class Debris {
 public:
  Debris(Canvas ground, uint32_t seed) : random(seed), ground_(std::move(ground)) {}

  /// A point from `low` to `high` above the ground.
  vec3 place(float low, float high) {
    const vec2 uv{random.unit(), random.unit()};
    const ivec2 texel(uv * static_cast<float>(ground_.width));
    const float floor = ground_.at(texel.x, ground_.height - 1 - texel.y).height;
    return {uv * kGroundTileSize, floor + random.between(low, high)};
  }

  /// A level direction, tipped by up to `slope`.
  vec3 heading(float slope) { return vec3{unitAt(random.between(0, 2 * kPi)), random.between(-slope, slope)}; }

  void dropTwigs(int count, float low, float high) {
    constexpr std::array<vec3, 3> kColours{{{0.04F, 0.028F, 0.02F}, {0.1F, 0.072F, 0.048F}, {0.145F, 0.118F, 0.088F}}};
    for (int i = 0; i < count; ++i) {
      const float size = std::pow(random.unit(), 3.0F);
      vec3 start = place(low, high);
      vec3 step = heading(0.06F) * (0.025F + 0.08F * size);
      float radius = 0.0014F + 0.004F * size;
      const vec3 colour = pickColour(random, kColours, 0.2F);
      for (int joint = 0; joint < 3; ++joint) {
        const vec3 kink = jitter(random) * vec3(0.35F, 0.35F, 0.03F) * glm::length(step);
        addTube(solids,
                {{start, start + 0.5F * step, start + step + 0.4F * kink}, {radius, 0.85F * radius}, colour, 2});
        const vec3 fork = 0.6F * step - 2.0F * kink;
        if (joint == 1) addTube(solids, {{start, start + 0.5F * fork, start + fork}, vec2(0.6F * radius), colour, 1});
        start += step + 0.4F * kink;
        step += 0.5F * kink;
        radius *= 0.85F;
      }
    }
  }

  /// Half-buried stones, mostly far smaller than `largest`.
  void dropPebbles(int count, float largest) {
    constexpr std::array<vec3, 3> kColours{{{0.07F, 0.058F, 0.046F}, {0.125F, 0.1F, 0.072F}, {0.165F, 0.148F, 0.122F}}};
    constexpr std::array<vec2, 3> kProfile{{{1, -0.05F}, {0.78F, 0.42F}, {0, 0.52F}}};
    constexpr int kSides = 6;
    for (int i = 0; i < count; ++i) {
      const float radius = largest * (0.2F + 0.8F * std::pow(random.unit(), 5.0F));
      const vec3 centre = place(-0.15F * radius, 0.1F * radius);
      const vec3 along = heading(0.2F);
      const vec3 across = vec3(-along.y, along.x, 0) * random.between(0.55F, 0.95F);
      const vec3 colour = pickColour(random, kColours, 0.2F);
      const uint32_t outline = random.bits();
      for (const vec2& ring : kProfile) {
        for (int corner = 0; corner <= kSides; ++corner) {
          const vec2 turn =
              unitAt(2 * kPi * corner / kSides) * (0.55F + 0.65F * unitFloat(hash(outline, corner % kSides)));
          const vec3 out = (along * turn.x + across * turn.y) * ring.x;
          addVertex(solids, centre + radius * (out + vec3(0, 0, ring.y)),
                    glm::normalize(out + vec3(0, 0, 0.5F + 2 * ring.y)), colour);
        }
      }
      joinGrid(solids, kProfile.size(), kSides + 1);
    }
  }

  /// Leaves that lie up to `depth` deep. The lower ones have rotted darker.
  void dropLeaves(Mesh& leaves, const LeafShape& shape, int count, float length, float depth) {
    constexpr std::array<vec3, 5> kColours{{{0.07F, 0.042F, 0.024F},
                                            {0.12F, 0.066F, 0.03F},
                                            {0.165F, 0.09F, 0.04F},
                                            {0.17F, 0.115F, 0.062F},
                                            {0.25F, 0.175F, 0.085F}}};
    for (int i = 0; i < count; ++i) {
      const float level = random.unit();
      const float size = length * random.between(0.6F, 1.2F);
      const Leaf leaf{.base = place(0.004F + depth * level, 0.005F + depth * level),
                      .midrib = heading(0.12F) * size,
                      .facing = (vec3(0, 0, 1) + 0.25F * jitter(random)) * (random.unit() < 0.3F ? -1.0F : 1.0F),
                      .colour = pickColour(random, kColours, 0.2F) * (0.5F + 0.5F * level),
                      .crumple = 1.4F,
                      .detail = shape.lobeDepth > 0.2F ? 0.26F : 0.2F};
      addLeaf(leaves, shape, leaf, random);
    }
  }

  /// A needle or a blade of grass, whose tip ends `rise` above its root.
  void addStraw(const vec3& root, const vec3& run, float rise, float width, const vec3& colour) {
    const vec3 side = glm::normalize(vec3(run.y, -run.x, 0));
    const vec3 bow = side * (glm::length(run) * random.between(-0.15F, 0.15F));
    const vec3 across = glm::normalize(side + vec3(0, 0, random.between(-0.6F, 0.6F)));
    const Curve path{root, root + 0.5F * run + bow + vec3(0, 0, 0.8F * rise), root + run + vec3(0, 0, rise)};
    addBlade(straws, {path, across, width, Outline::Tapered, 2, colour * 0.8F, colour * 1.1F});
  }

  Canvas finish(std::vector<Layer> layers = {}) && {
    layers.push_back({.mesh = &solids, .roughness = 0.82F, .mottle = 0.4F});
    layers.push_back({.mesh = &straws, .roughness = 0.75F});
    flatten(ground_, layers, kTile);
    return std::move(ground_);
  }

  Random random;
  Mesh solids;
  Mesh straws;

 private:
  Canvas ground_;
};

/// Spirals of woody scales round a core.
void dropCone(Debris& debris) {
  constexpr int kScales = 60;
  const vec3 base = debris.place(0.028F, 0.034F);
  const vec3 along = debris.heading(0.05F);
  const vec3 side(-along.y, along.x, 0);
  const float length = debris.random.between(0.04F, 0.075F);
  for (int i = 0; i < kScales; ++i) {
    const float t = (i + 0.5F) / kScales;
    const vec2 turn = unitAt(2.39996F * i) * (0.018F * std::sqrt(std::sin(kPi * std::pow(t, 0.7F))));
    const vec3 root = base + along * (length * t);
    const vec3 out = side * turn.x + vec3(0, 0, turn.y);
    const vec3 colour = vec3(0.085F, 0.056F, 0.038F) * debris.random.between(0.6F, 1.4F);
    addTube(debris.solids, {{root, root + 0.6F * out, root + out + 0.012F * along}, {0.005F, 0.003F}, colour, 1, 4});
  }
}

}  // namespace

Canvas paintTurf(int size) {
  Debris debris(paintTile(size, kGroundTileSize, humus), 1);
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
          random.unit() < 0.04F ? pickColour(random, kStrawColours, 0.2F) : colour * random.between(0.75F, 1.25F);
      debris.addStraw(centre + 0.012F * out, (out + lean) * length, 0.4F * length, 0.0055F, shade);
    }
  }
  Canvas turf = std::move(debris).finish();
  // Where the meadow's blades end, the ground must carry on in their colour.
  const vec3 gain = meanColour(growCover(CoverKind::Grass, 0).front().mesh) / meanOf(turf).albedo;
  for (Texel& texel : turf.pixels) texel.albedo *= gain;
  return turf;
}

Canvas paintLitter(int size) {
  Debris debris(paintTile(size, kGroundTileSize, humus), 2);
  Mesh oak;
  Mesh beech;
  Mesh birch;
  debris.dropLeaves(oak, kOakLeaf, 1100, 0.11F, 0.06F);
  debris.dropLeaves(beech, kBeechLeaf, 1900, 0.082F, 0.06F);
  debris.dropLeaves(birch, kBirchLeaf, 1300, 0.05F, 0.066F);
  debris.dropTwigs(220, 0.045F, 0.072F);
  return std::move(debris).finish({{&oak, 0.72F, 0, &kOakLeaf, 0.45F},
                                   {&beech, 0.64F, 0, &kBeechLeaf, 0.45F},
                                   {&birch, 0.75F, 0, &kBirchLeaf, 0.45F}});
}

Canvas paintNeedles(int size) {
  constexpr std::array<vec3, 4> kColours{
      {{0.075F, 0.05F, 0.032F}, {0.13F, 0.075F, 0.038F}, {0.19F, 0.11F, 0.05F}, {0.24F, 0.17F, 0.095F}}};
  Debris debris(paintTile(size, kGroundTileSize, humus), 3);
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
  debris.dropTwigs(300, 0.014F, 0.028F);
  for (int i = 0; i < 30; ++i) dropCone(debris);
  return std::move(debris).finish();
}

Canvas paintSoil(int size) {
  Debris debris(paintTile(size, kGroundTileSize, troddenEarth), 4);
  debris.dropPebbles(14000, 0.014F);
  debris.dropPebbles(700, 0.036F);
  debris.dropTwigs(45, 0.001F, 0.004F);
  Mesh leaves;
  debris.dropLeaves(leaves, kBirchLeaf, 110, 0.04F, 0.002F);
  return std::move(debris).finish({{&leaves, 0.8F, 0, &kBirchLeaf, 0.45F}});
}

Canvas paintRock(int size) { return paintTile(size, kGroundTileSize, stone); }

}  // namespace sylva
