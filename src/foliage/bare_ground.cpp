#include <algorithm>
#include <array>

#include "foliage/debris.h"
#include "foliage/ground.h"
#include "foliage/painter.h"
#include "foliage/patterns.h"

namespace sylva {
namespace {

constexpr std::array<vec3, 3> kStoneColours{{{0.07F, 0.06F, 0.05F}, {0.135F, 0.112F, 0.082F}, {0.2F, 0.18F, 0.15F}}};

Texel loam(vec2 uv) {
  const vec2 ragged(tiledNoise(uv, {70, 70}, 50, 2), tiledNoise(uv, {70, 70}, 51, 2));
  const Cell clod = cellAt(uv + 0.012F * ragged, {48, 48}, 52);
  const Cell crumb = cellAt(uv + 0.005F * ragged, {190, 190}, 53);
  const float lump = fade(0.1F, 0.8F, glm::length(clod.offset)) * clod.random(3);
  return {.albedo = vec3(0.058F, 0.042F, 0.028F) * (0.65F + 0.45F * crumb.random(4) + 0.45F * lump),
          .height = 0.03F * tiledNoise(uv, {8, 8}, 54, 2) + 0.012F * lump +
                    0.004F * fade(0.1F, 0.7F, glm::length(crumb.offset)),
          .roughness = 0.92F};
}

Texel troddenEarth(vec2 uv) {
  const float grit = tiledNoise(uv, {420, 420}, 2);
  const vec2 ragged(tiledNoise(uv, {60, 60}, 3, 2), tiledNoise(uv, {60, 60}, 4, 2));
  const float swell = tiledNoise(uv, {9, 9}, 5, 3);
  const Cell crumb = cellAt(uv + 0.006F * ragged, {150, 150}, 6);
  // Feet pack the high ground smooth and pale, and loose crumbs gather in the hollows.
  const float loose = fade(-0.25F, 0.25F, swell + 0.5F * ragged.x);
  const float lump = fade(0.1F, 0.7F, glm::length(crumb.offset)) * crumb.random(3) * (0.08F + loose);
  const vec3 colour = glm::mix(vec3(0.142F, 0.112F, 0.078F), vec3(0.098F, 0.074F, 0.05F), loose);
  return {.albedo = colour * (0.85F + 0.6F * grit + 0.45F * lump + 0.45F * ragged.y),
          .height = 0.025F * swell + 0.005F * lump + 0.004F * ragged.x + 0.0016F * grit,
          .roughness = 0.88F + 0.08F * loose};
}

Texel sand(vec2 uv) {
  const Cell grain = cellAt(uv, {400, 400}, 60);
  return {.albedo = vec3(0.115F, 0.096F, 0.066F) * (0.55F + 0.8F * grain.random(0)),
          .height = 0.025F * tiledNoise(uv, {6, 6}, 61, 2) + 0.001F * grain.random(1)};
}

/// The ground that pebbles have taken, so that they lie side by side and not through each other.
class Bed {
 public:
  /// Takes the ground under a pebble, unless another has it.
  bool claim(const Pebble& pebble) {
    const ivec2 centre(vec2(pebble.centre) * kCellsPerMetre);
    const vec2 along = vec2(pebble.along) * kCellsPerMetre;
    const int reach = static_cast<int>(glm::length(along));
    const auto everyCell = [&](auto visit) {
      for (int y = -reach; y <= reach; ++y) {
        for (int x = -reach; x <= reach; ++x) {
          const vec2 own(x * along.x + y * along.y, (y * along.x - x * along.y) / pebble.breadth);
          if (glm::length(own) > 0.86F * glm::dot(along, along)) continue;
          if (!visit(taken_.at((centre.x + x) & (kCells - 1), (centre.y + y) & (kCells - 1)))) return false;
        }
      }
      return true;
    };
    return everyCell([](uint8_t cell) { return cell == 0; }) && everyCell([](uint8_t& cell) { return ++cell > 0; });
  }

 private:
  static constexpr int kCells = 1024;
  static constexpr float kCellsPerMetre = kCells / kGroundTileSize;
  Image<uint8_t> taken_{kCells, kCells, 0};
};

vec3 pebbleColour(Random& random) {
  constexpr std::array<vec3, 7> kRocks{{{0.055F, 0.056F, 0.056F},
                                        {0.12F, 0.122F, 0.118F},
                                        {0.125F, 0.115F, 0.075F},
                                        {0.19F, 0.178F, 0.152F},
                                        {0.215F, 0.168F, 0.105F},
                                        {0.15F, 0.1F, 0.064F},
                                        {0.1F, 0.088F, 0.07F}}};
  constexpr vec3 kQuartz(0.34F, 0.315F, 0.26F);
  // Silt and algae dull them all alike.
  constexpr vec3 kFilm(0.115F, 0.1F, 0.066F);
  const vec3 colour = random.unit() < 0.03F ? kQuartz : pickColour(random, kRocks, 0.25F);
  return glm::mix(colour, kFilm, random.between(0.1F, 0.55F));
}

}  // namespace

Canvas paintSoil(int size) {
  constexpr std::array<vec3, 2> kClods{{{0.042F, 0.03F, 0.02F}, {0.088F, 0.064F, 0.042F}}};
  Debris debris(size, loam, 4);
  debris.dropStones(12000, 0.018F, kClods);
  debris.dropStones(450, 0.028F, kStoneColours);
  debris.dropScraps(2600, 0.016F, 0.002F, 0.008F);
  debris.dropNeedles(900, 0.002F, 0.008F);
  debris.dropTwigs(150, 0, 0.008F);
  Mesh leaves;
  debris.dropLeaves(leaves, kBeechLeaf, 70, 0.06F, 0.002F);
  return std::move(debris).finish({{&leaves, 0.8F, 0, &kBeechLeaf, 0.7F}});
}

Canvas paintPath(int size) {
  Debris debris(size, troddenEarth, 6);
  debris.dropStones(16000, 0.011F, kStoneColours);
  Random& random = debris.random;
  // Larger stones are trodden in until only their dusty backs show.
  for (int i = 0; i < 520; ++i) {
    const float radius = 0.011F + 0.04F * std::pow(random.unit(), 5.0F);
    debris.addPebble({debris.place(-0.14F * radius, -0.02F * radius), debris.heading(0.15F) * radius,
                      random.between(0.55F, 0.9F), 0.32F, 0.8F,
                      glm::mix(pickColour(random, kStoneColours, 0.2F), vec3(0.16F, 0.135F, 0.1F), 0.4F)});
  }
  debris.dropScraps(1500, 0.016F, 0.001F, 0.004F);
  debris.dropNeedles(900, 0.001F, 0.004F);
  debris.dropTwigs(70, 0, 0.004F);
  return std::move(debris).finish();
}

Canvas paintGravel(int size) {
  struct Grade {
    float radius;
    int tries;
  };
  // The largest settle first, and the rest fill the gaps.
  constexpr std::array<Grade, 6> kGrades{
      {{0.075F, 22}, {0.05F, 190}, {0.033F, 1100}, {0.021F, 5000}, {0.013F, 16000}, {0.007F, 50000}}};
  Debris debris(size, sand, 7);
  Random& random = debris.random;
  Bed bed;
  for (const Grade& grade : kGrades) {
    for (int i = 0; i < grade.tries; ++i) {
      const float radius = grade.radius * random.between(0.75F, 1.2F);
      const Pebble pebble{debris.place(-0.05F * radius, 0.25F * radius),
                          debris.heading(0.22F) * radius,
                          random.between(0.55F, 0.9F),
                          random.between(0.35F, 0.55F),
                          random.between(0.05F, 0.3F),
                          pebbleColour(random)};
      // The current sorts them, and leaves tongues of sand.
      const float coarseness = tiledNoise(vec2(pebble.centre) / kGroundTileSize, {5, 7}, 62, 2);
      if (0.55F * coarseness + random.between(0.12F, 0.45F) > 4 * std::min(radius, 0.04F) && bed.claim(pebble))
        debris.addPebble(pebble);
    }
  }
  return std::move(debris).finish();
}

}  // namespace sylva
