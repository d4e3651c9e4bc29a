#include "foliage/debris.h"

#include <array>

#include "foliage/painter.h"
#include "foliage/seasons.h"

namespace sylva {
namespace {

constexpr std::array<vec3, 5> kDeadLeafColours{{{0.05F, 0.035F, 0.024F},
                                                {0.1F, 0.058F, 0.03F},
                                                {0.15F, 0.082F, 0.04F},
                                                {0.14F, 0.1F, 0.062F},
                                                {0.215F, 0.155F, 0.088F}}};

}  // namespace

Debris::Debris(int size, Texel (*ground)(vec2 uv), uint32_t seed)
    : random(seed), ground_(paintTile(size, kGroundTileSize, ground)) {}

vec3 Debris::place(float low, float high) {
  const vec2 uv{random.unit(), random.unit()};
  const ivec2 texel(uv * static_cast<float>(ground_.width));
  const float floor = ground_.at(texel.x, ground_.height - 1 - texel.y).height;
  return {uv * kGroundTileSize, floor + random.between(low, high)};
}

vec3 Debris::heading(float slope) { return vec3{unitAt(random.between(0, 2 * kPi)), random.between(-slope, slope)}; }

void Debris::addPebble(const Pebble& pebble) {
  const float radius = glm::length(pebble.along);
  const bool small = radius < 0.009F;
  const int rings = small ? 2 : 5;
  const int sides = small ? 6 : pebble.angularity > 0.5F ? 8 : 18;
  const vec3 across = vec3(-pebble.along.y, pebble.along.x, 0) * pebble.breadth;
  const vec3 phases = jitter(random) * kPi;
  const uint32_t outline = random.bits();
  for (int ring = 0; ring < rings; ++ring) {
    const vec2 profile = unitAt(kPi / 2 * ring / rings);
    for (int corner = 0; corner < sides; ++corner) {
      const float angle = 2 * kPi * corner / sides;
      const float reach = 1 + 0.07F * std::sin(3 * angle + phases.x) + 0.03F * std::sin(4 * angle + phases.y) +
                          0.6F * pebble.angularity * (unitFloat(hash(outline, corner)) - 0.6F);
      const vec2 turn = unitAt(angle) * (reach * std::pow(profile.x, 0.8F));
      const float height = radius * pebble.height * profile.y * (1 + 0.3F * pebble.angularity * random.between(-1, 1));
      addVertex(solids, pebble.centre + pebble.along * turn.x + across * turn.y + vec3(0, 0, height), vec3(0),
                pebble.colour * (0.72F + 0.35F * profile.y) * random.between(0.9F, 1.1F));
    }
  }
  addVertex(solids, pebble.centre + vec3(0, 0, radius * pebble.height), vec3(0), pebble.colour * 1.07F);
  joinDome(solids, rings, sides);
}

void Debris::addStraw(const vec3& root, const vec3& run, float rise, float width, const vec3& colour) {
  const vec3 side = glm::normalize(vec3(run.y, -run.x, 0));
  const vec3 bow = side * (glm::length(run) * random.between(-0.15F, 0.15F));
  const vec3 across = glm::normalize(side + vec3(0, 0, random.between(-0.6F, 0.6F)));
  const Curve path{root, root + 0.5F * run + bow + vec3(0, 0, 0.8F * rise), root + run + vec3(0, 0, rise)};
  addBlade(straws, {path, across, width, BladeOutline::Tapered, 2, colour * 0.8F, colour * 1.1F});
}

void Debris::dropTwigs(int count, float low, float high) {
  constexpr std::array<vec3, 3> kColours{{{0.04F, 0.028F, 0.02F}, {0.1F, 0.072F, 0.048F}, {0.145F, 0.118F, 0.088F}}};
  for (int i = 0; i < count; ++i) {
    const float size = std::pow(random.unit(), 3.0F);
    vec3 start = place(low, high);
    vec3 step = heading(0.06F) * (0.025F + 0.08F * size);
    float radius = 0.0014F + 0.004F * size;
    const vec3 colour = pickColour(random, kColours, 0.2F);
    for (int joint = 0; joint < 3; ++joint) {
      const vec3 kink = jitter(random) * vec3(0.6F, 0.6F, 0.03F) * glm::length(step);
      addTube(solids, {{start, start + 0.5F * step, start + step + 0.4F * kink}, {radius, 0.85F * radius}, colour, 2});
      const vec3 fork = 0.6F * step - 2.0F * kink;
      if (joint == 1) addTube(solids, {{start, start + 0.5F * fork, start + fork}, vec2(0.6F * radius), colour, 1});
      start += step + 0.4F * kink;
      step += 0.5F * kink;
      radius *= 0.85F;
    }
  }
}

void Debris::dropStones(int count, float largest, std::span<const vec3> colours) {
  for (int i = 0; i < count; ++i) {
    const float radius = largest * (0.2F + 0.8F * std::pow(random.unit(), 5.0F));
    addPebble({place(-0.2F * radius, 0.1F * radius), heading(0.2F) * radius, random.between(0.55F, 0.95F),
               random.between(0.3F, 0.55F), 0.9F, pickColour(random, colours, 0.2F)});
  }
}

void Debris::dropLeaves(Mesh& leaves, const LeafShape& shape, int count, float length, float depth, Season season) {
  for (int i = 0; i < count; ++i) {
    const float level = random.unit();
    const float size = length * random.between(0.6F, 1.2F);
    Lamina leaf{.base = place(0.004F + depth * level, 0.005F + depth * level),
                .midrib = heading(0.12F) * size,
                .facing = (vec3(0, 0, 1) + 0.35F * jitter(random)) * (random.unit() < 0.3F ? -1.0F : 1.0F),
                .colour = pickColour(random, kDeadLeafColours, 0.2F) * (0.4F + 0.6F * level),
                .crumple = 1.9F,
                .detail = shape.lobeDepth > 0.2F ? 0.26F : 0.2F};
    if (level > 1 - kFreshlyFallen[season]) leaf.colour = fallenLeafColour(season, hash(i));
    addLeaf(leaves, shape, leaf, random);
  }
}

void Debris::dropScraps(int count, float largest, float low, float high) {
  constexpr int kSides = 6;
  for (int i = 0; i < count; ++i) {
    const vec3 centre = place(low, high);
    const vec3 along = heading(0.3F) * (largest * (0.25F + 0.75F * std::pow(random.unit(), 3.0F)));
    const vec3 across = vec3(-along.y, along.x, 0) * random.between(0.3F, 0.9F);
    const vec3 colour = pickColour(random, kDeadLeafColours, 0.3F);
    for (int corner = 0; corner < kSides; ++corner) {
      const vec2 turn = unitAt(2 * kPi * corner / kSides) * random.between(0.3F, 1);
      addVertex(straws, centre + along * turn.x + across * turn.y, vec3(0), colour * random.between(0.6F, 1.1F));
    }
    addVertex(straws, centre, vec3(0), colour);
    joinDome(straws, 1, kSides);
  }
}

void Debris::dropNeedles(int count, float low, float high) {
  for (int i = 0; i < count; ++i) {
    const vec3 root = place(low, high);
    const vec3 run = heading(0.05F) * random.between(0.02F, 0.065F);
    addStraw(root, run, 0.001F, 0.0022F, pickColour(random, kDeadLeafColours, 0.2F) * 1.2F);
  }
}

Canvas Debris::finish(std::vector<Layer> layers) && {
  layers.push_back({.mesh = &solids, .roughness = 0.86F, .mottle = 0.6F});
  layers.push_back({.mesh = &straws, .roughness = 0.88F});
  flatten(ground_, layers, {.width = kGroundTileSize, .tiles = true});
  return std::move(ground_);
}

}  // namespace sylva
