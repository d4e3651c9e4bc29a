#include "world/ground_cover.h"

#include <algorithm>
#include <array>
#include <atomic>
#include <cmath>
#include <optional>

#include "core/parallel.h"
#include "world/build.h"
#include "world/scatter.h"

namespace sylva {
namespace {

constexpr int kVariants = 4;
/// The most places that the rules may try for plants.
constexpr double kMaxSpots = 100e6;

struct Habit {
  /// In metres, at a scale of 1.
  float radius;
  /// 1 lies flat on a slope, 0 stands upright.
  float tilt;
  /// What is left of its density on a floor of needles.
  float onNeedles;
};

/// In the order of `CoverKind`.
constexpr std::array<Habit, kCoverNames.size()> kHabits{{{0.8F, 0.85F, 0.35F}, {0.65F, 0.6F, 0.6F}, {0.6F, 1, 0.35F}}};

class Sower {
 public:
  Sower(const CoverRule& rule, uint32_t seed, const Ground& ground, const ForestFloor& floor)
      : rule_(rule),
        habit_(kHabits[static_cast<size_t>(rule.plant)]),
        region_(rule.area),
        seed_(seed),
        ground_(ground),
        floor_(floor) {}

  /// The plant that grows at a place, if one does. Its model is left to the caller.
  [[nodiscard]] std::optional<Instance> sow(vec2 place, Random& random) const {
    if (!inSquare(place, ground_.size)) return {};
    const Site site = floor_.at(place);
    const float lot = random.unit();
    float vigour = lightShare(site.light) * (1 - site.rock);
    const float room = glm::mix(1.0F, habit_.onNeedles, site.needles * (1 - site.light));
    if (lot >= vigour * room) return {};
    vigour *= region_.share(place) * driftShare(place);
    if (lot >= vigour * room) return {};

    // Plants are smallest where they barely hold on, and shrink to fit beside a path.
    const float lushness = glm::mix(random.unit(), drift(place / (0.4F * rule_.driftSize), hash(seed_, 2)), 0.6F);
    const float fullScale = glm::mix(rule_.scale.x, rule_.scale.y, lushness) * glm::mix(0.7F, 1.0F, vigour);
    const float scale = std::min(fullScale, (site.pathDistance + 0.2F) / habit_.radius);
    if (site.pathDistance <= 0 || scale < 0.4F * fullScale) return {};

    const vec3 up = glm::normalize(glm::mix(vec3(0, 1, 0), normalAt(ground_, place, habit_.radius), habit_.tilt));
    const float yaw = random.between(0, 2 * kPi);
    const vec3 tint = variedTint(rule_.tint, drift(place / rule_.driftSize, hash(seed_, 3)), random);
    return Instance{{place.x, heightAt(ground_, place) - 0.02F, place.y}, scale, standing(up, yaw), tint};
  }

 private:
  [[nodiscard]] float lightShare(float light) const {
    constexpr float kFade = 0.12F;
    const float enough = rule_.light.x > 0 ? glm::smoothstep(-kFade, kFade, light - rule_.light.x) : 1;
    return enough * (rule_.light.y < 1 ? glm::smoothstep(-kFade, kFade, rule_.light.y - light) : 1);
  }

  [[nodiscard]] float driftShare(vec2 place) const {
    constexpr float kFade = 0.3F;
    const float border = rule_.driftShare * (1 + kFade);
    return glm::smoothstep(0.0F, kFade, border - drift(place / rule_.driftSize, hash(seed_, 1)));
  }

  const CoverRule& rule_;
  Habit habit_;
  Region region_;
  uint32_t seed_;
  const Ground& ground_;
  const ForestFloor& floor_;
};

/// Adds `count` models of one kind, and returns the index of the first.
uint32_t addModels(World& world, CoverKind kind, int count) {
  const auto material = static_cast<uint32_t>(world.materials.size());
  world.materials.push_back({.surface = Surface::Blade});
  const size_t first = world.models.size();
  world.models.resize(first + count);
  parallelFor(count, [&](size_t i) {
    Model& model = world.models[first + i];
    model = {fmt::format("{} {}", kCoverNames[static_cast<size_t>(kind)], i), ModelKind::Cover};
    for (CoverLevel& level : growCover(kind, i + 1)) {
      model.levels.push_back({{{std::move(level.mesh), material}}, level.error});
    }
  });
  return first;
}

}  // namespace

void addGroundCover(World& world, const Scene& scene, const ForestFloor& floor) {
  const float size = world.ground.size;
  const auto tooMuch = [&scene] {
    return Error(
        "{}: cover is too dense for the terrain (the limit is {} plants); lower scatter.cover_density, or terrain.size",
        scene.source, kMaxCover);
  };
  double spots = 0;
  for (const CoverRule& rule : scene.cover) spots += rule.density * scene.scatter.coverDensity * size * size;
  if (spots > kMaxSpots) throw tooMuch();

  const int variants = std::min(kVariants, scene.scatter.maxVariants);
  std::array<std::optional<uint32_t>, kCoverNames.size()> firstModels;
  std::atomic<size_t> total = 0;
  for (size_t index = 0; index < scene.cover.size(); ++index) {
    const CoverRule& rule = scene.cover[index];
    const float density = rule.density * scene.scatter.coverDensity;
    if (density <= 0) continue;
    std::optional<uint32_t>& known = firstModels[static_cast<size_t>(rule.plant)];
    const uint32_t firstModel = known ? *known : known.emplace(addModels(world, rule.plant, variants));

    const JitteredGrid grid{1 / std::sqrt(density), hash(index, scene.scatter.seed)};
    const Sower sower(rule, grid.seed, world.ground, floor);
    const int reach = grid.reach(size);
    std::vector<std::vector<Instance>> rows(2 * static_cast<size_t>(reach));
    parallelFor(rows.size(), [&](size_t row) {
      for (int x = -reach; x < reach; ++x) {
        auto [place, random] = grid.at({x, static_cast<int>(row) - reach});
        std::optional<Instance> plant = sower.sow(place, random);
        if (!plant) continue;
        plant->model = firstModel + random.bits() % variants;
        rows[row].push_back(*plant);
      }
      total += rows[row].size();
      if (total > kMaxCover) throw tooMuch();
    });
    for (const std::vector<Instance>& row : rows) world.instances.insert(world.instances.end(), row.begin(), row.end());
  }
}

}  // namespace sylva
