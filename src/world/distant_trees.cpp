#include "world/distant_trees.h"

#include <algorithm>
#include <cmath>

#include "core/parallel.h"
#include "world/scatter.h"

namespace sylva {
namespace {

/// Woods keep their full density for about this far beyond the square.
constexpr float kNearWoods = 170;
constexpr float kMaxGrowth = 2.1F;
constexpr float kDriftSize = 160;
constexpr float kHiddenShare = 0.12F;
/// Views are judged from this far above the middle of the square, to a treetop this far above the ground.
constexpr float kEyeHeight = 70;
constexpr float kTreetop = 40;

/// How thickly the land is wooded, 0..1, by bearing and by distance from the origin.
class WoodedShare {
 public:
  WoodedShare(const Landform& land, float radius) : radius_(radius), shares_(kSteps, kBearings) {
    const float eye = land.height({0, 0}) + kEyeHeight;
    parallelFor(kBearings, [&](size_t bearing) {
      float skyline = -kFarAway;
      for (int step = 0; step < kSteps; ++step) {
        const vec2 place = middleOf(step, static_cast<int>(bearing));
        const float distance = glm::length(place);
        const float height = land.height(place) - eye;
        const float far = land.beyond(place) / kNearWoods;
        const float share = 0.1F + 0.9F / (1 + 0.5F * far * far);
        const bool hidden = far > 1 && (height + kTreetop) / distance < skyline;
        shares_.at(step, static_cast<int>(bearing)) = hidden ? share * kHiddenShare : share;
        if (far > 1) skyline = std::max(skyline, height / distance);
      }
    });
  }

  [[nodiscard]] float at(vec2 place) const {
    const int step = static_cast<int>(glm::length(place) / radius_ * kSteps);
    if (step >= kSteps) return 0;
    const int bearing = static_cast<int>((std::atan2(place.y, place.x) + kPi) * (kBearings / (2 * kPi)));
    return shares_.at(step, std::clamp(bearing, 0, kBearings - 1));
  }

  /// The wooded area beyond the square, in square metres, counting each part by its share.
  [[nodiscard]] double area(const Landform& land) const {
    double sum = 0;
    for (int bearing = 0; bearing < kBearings; ++bearing) {
      for (int step = 0; step < kSteps; ++step) {
        if (land.beyond(middleOf(step, bearing)) > 1) sum += shares_.at(step, bearing) * (step + 0.5);
      }
    }
    const double cell = radius_ / kSteps;
    return sum * cell * cell * (2 * kPi / kBearings);
  }

 private:
  static constexpr int kBearings = 256;
  static constexpr int kSteps = 128;

  [[nodiscard]] vec2 middleOf(int step, int bearing) const {
    const float angle = (bearing + 0.5F) * (2 * kPi / kBearings) - kPi;
    return (step + 0.5F) * radius_ / kSteps * vec2(std::cos(angle), std::sin(angle));
  }

  float radius_;
  Image<float> shares_;
};

/// The `index`th point of Roberts' R2 sequence, in -1..1. However many are taken from the start, they are spread
/// evenly.
vec2 evenPoint(uint32_t index) {
  return vec2(unitFloat(index * 3242174889U), unitFloat(index * 2447445414U)) * 2.0F - 1.0F;
}

}  // namespace

std::vector<Instance> plantDistantTrees(const Scene& scene, const std::vector<GrownSpecies>& species,
                                        const Landform& land) {
  const Horizon& horizon = scene.horizon;
  if (species.empty() || horizon.trees == 0 || horizon.distance <= 0) return {};
  const float radius = scene.terrain.size / 2 + horizon.distance;
  const WoodedShare wooded(land, radius);
  // However small the land, trees stand no closer than in a thick wood.
  const double density = std::min(horizon.trees / std::max(wooded.area(land), 1.0), 0.03);
  const auto candidates = static_cast<uint32_t>(density * 4 * radius * radius);
  const uint32_t seed = hash(scene.scatter.seed, horizon.seed);

  std::vector<std::pair<vec2, uint32_t>> places;
  for (uint32_t i = 0; i < candidates; ++i) {
    const vec2 even = evenPoint(i) * radius;
    const float share = wooded.at(even);
    if (i >= share * candidates) continue;
    Random random(hash(i, seed));
    const vec2 jitter{random.between(-0.4F, 0.4F), random.between(-0.4F, 0.4F)};
    const vec2 place = even + jitter / static_cast<float>(std::sqrt(density * share));
    if (land.beyond(place) > 1 && glm::length(place) < radius) places.emplace_back(place, random.bits());
  }

  const SpeciesMix mix(horizon.mix, species);
  std::vector<Instance> trees(places.size());
  parallelFor(trees.size(), [&](size_t i) {
    const vec2 place = places[i].first;
    Random random(places[i].second);
    const GrownSpecies& kind = mix.pick(place / kDriftSize, seed, random);
    const TreeShape& shape = kind.variants[random.bits() % kind.variants.size()];
    const float growth = glm::mix(1.0F, kMaxGrowth, glm::smoothstep(60.0F, 6 * kNearWoods, land.beyond(place)));
    const float scale = growth * random.between(0.8F, 1.15F);
    // An enlarged tree is sunk by most of what it gained, so that it widens the canopy without raising it.
    const float sunk = 0.4F + 0.7F * shape.height * scale * (1 - 1 / growth);
    const float yaw = random.between(0, 2 * kPi);
    trees[i] = {{place.x, land.height(place) - sunk, place.y},
                scale,
                standing({0, 1, 0}, yaw),
                variedTint(kind.tint, drift(place / kDriftSize, hash(seed, 1)), random),
                shape.model};
  });
  return trees;
}

}  // namespace sylva
