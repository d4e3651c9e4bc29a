#include "world/props.h"

#include <algorithm>
#include <cmath>

#include "world/scatter.h"
#include "world/trunks.h"

namespace sylva {
namespace {

/// A model, and the box round the part of it that is above its ground.
struct PropShape {
  uint32_t model = 0;
  vec3 low{0};
  vec3 high{0};
};

PropShape addProp(World& world, PropModel prop, vec3 tint, float moss, float groundBlend) {
  PropShape shape;
  for (const ModelPart& part : prop.model.levels[0].parts) {
    for (const vec3& p : part.mesh.positions) {
      shape.low = glm::min(shape.low, p.y >= 0 ? p : vec3(0, p.y, 0));
      shape.high = glm::max(shape.high, p.y >= 0 ? p : vec3(0));
    }
  }
  for (Material& material : prop.materials) {
    material.tint *= tint;
    material.mossCover = moss;
    material.groundBlend = groundBlend;
  }
  shape.model = addModel(world, std::move(prop.model), prop.materials);
  return shape;
}

Error tooManyProps(const Scene& scene) {
  return Error("{}: props are too dense for the terrain (the limit is {}); lower their density", scene.source,
               kMaxProps);
}

/// A cliff has more room than the map shows.
float roomOf(float slope) { return 1 / std::cos(toRadians(std::min(slope, 72.0F))); }

/// How many times its plain density a rule reaches where it is thickest.
float peakOf(const PropRule& rule) { return (1 + rule.patchiness) * roomOf(rule.habitat.slope.y); }

std::pair<vec2, vec2> boundsOn(const Ground& ground, const Region& region) {
  return {glm::max(region.bounds().first, -ground.size / 2), glm::min(region.bounds().second, ground.size / 2)};
}

class PropPlacer {
 public:
  PropPlacer(World& world, const Scene& scene, const Survey& survey, std::span<const PlantedTree> trees)
      : world_(world), scene_(scene), survey_(survey), trunks_(scene.terrain.size) {
    for (const PlantedTree& tree : trees) {
      trunks_.add({tree.instance.position.x, tree.instance.position.z}, tree.shape->trunkRadius * tree.instance.scale);
    }
  }

  void add(const PropRule& rule, std::vector<PropModel> models) {
    std::vector<PropShape> shapes;
    for (PropModel& model : models) {
      model.model.name = fmt::format("{} {}", rule.name, shapes.size());
      shapes.push_back(addProp(world_, std::move(model), rule.tint, rule.moss, rule.groundBlend));
    }
    for (const PlacedProp& placed : rule.places) settle(rule, shapes[placed.variant % shapes.size()], placed);
    if (rule.density > 0) scatter(rule, shapes);
  }

  void add(const Bridge& bridge, PropModel model) {
    model.model.name = "bridge";
    const PropShape shape = addProp(world_, std::move(model), vec3(1), bridge.moss, 0.12F);
    const auto end = [&](vec2 place) { return vec3(place.x, heightAt(world_.ground, place), place.y); };
    const vec3 along = glm::normalize(end(bridge.to) - end(bridge.from));
    const vec3 up = glm::normalize(vec3(0, 1, 0) - along * along.y);
    world_.instances.push_back({(end(bridge.from) + end(bridge.to)) / 2.0F + up * (0.6F * bridge.radius), 1,
                                standing(up, std::atan2(-along.z, along.x)), vec3(1), shape.model});
    footprints_.push_back({bridge.from, bridge.to, shape.high.z});
  }

  std::vector<PropFootprint> take() { return std::move(footprints_); }

 private:
  static PropFootprint footprintOf(const PropShape& shape, const PlacedProp& placed) {
    const vec3 half = (shape.high - shape.low) / 2.0F;
    const float radius = std::min(half.x, half.z);
    const auto onMap = [&](float way) {
      const vec3 local = shape.low + half + (half - radius) * way;
      const vec3 turned = rotate(standing({0, 1, 0}, toRadians(placed.yaw)), local * placed.scale);
      return placed.position + vec2(turned.x, turned.z);
    };
    return {onMap(-1), onMap(1), radius * placed.scale};
  }

  /// Whether it would lie through a trunk or a fall, or on a path that its rule keeps off.
  [[nodiscard]] bool isInTheWay(const PropRule& rule, const PropFootprint& print) const {
    const int steps = std::min(static_cast<int>(glm::distance(print.from, print.to) / 0.4F) + 1, 64);
    for (int i = 0; i <= steps; ++i) {
      const vec2 place = glm::mix(print.from, print.to, static_cast<float>(i) / steps);
      for (const Lip& lip : survey_.water().lips) {
        const vec3 middle = lip.placeAfter(lip.flightSeconds() / 2);
        if (glm::distance(place, {middle.x, middle.z}) < lip.halfWidth + 0.6F * print.radius) return true;
      }
      if (trunks_.crowd(place, 0.6F * print.radius)) return true;
      if (rule.habitat.pathDistance.x >= 0 && survey_.pathDistance(place) < print.radius) return true;
    }
    return false;
  }

  void scatter(const PropRule& rule, const std::vector<PropShape>& shapes) {
    const float peak = peakOf(rule);
    const JitteredGrid grid{std::sqrt(kHectare / (rule.density * peak)), hashOf(rule.name, scene_.scatter.seed)};
    const Region region(rule.area);
    const float half = world_.ground.size / 2;
    const auto [low, high] = boundsOn(world_.ground, region);
    const ivec2 first(glm::floor(low / grid.spacing));
    const ivec2 last(glm::floor(high / grid.spacing));
    for (ivec2 cell = first; cell.y <= last.y; ++cell.y) {
      for (cell.x = first.x; cell.x <= last.x; ++cell.x) {
        auto [place, random] = grid.at(cell);
        const float lot = random.unit() * peak;
        const float chance = inSquare(place, 2 * half) ? survey_.share(rule.habitat, place) : 0;
        if (lot >= chance * peak) continue;
        const float patch = drift(place / rule.driftSize, hash(grid.seed, 1));
        if (lot >=
            chance * region.share(place) * roomOf(survey_.slope(place)) * (1 + rule.patchiness * (2 * patch - 1)))
          continue;
        const PropShape& shape = shapes[random.bits() % shapes.size()];
        const PlacedProp placed{place, random.between(0, 360),
                                rule.scale.x * std::pow(rule.scale.y / rule.scale.x, std::pow(random.unit(), 1.5F))};
        if (!isInTheWay(rule, footprintOf(shape, placed))) settle(rule, shape, placed);
      }
    }
  }

  /// Lays a prop on the ground's slope, and lowers it until its foot touches all round.
  void settle(const PropRule& rule, const PropShape& shape, const PlacedProp& placed) {
    if (static_cast<double>(footprints_.size()) >= kEstimateMargin * kMaxProps) throw tooManyProps(scene_);
    const Ground& ground = world_.ground;
    const PropFootprint print = footprints_.emplace_back(footprintOf(shape, placed));
    const float reach = std::max(0.7F * (glm::distance(print.from, print.to) / 2 + print.radius), 0.1F);
    const vec3 up = glm::normalize(glm::mix(vec3(0, 1, 0), normalAt(ground, placed.position, reach), rule.tilt));
    Instance instance{{placed.position.x, landHeightAt(ground, placed.position), placed.position.y},
                      placed.scale,
                      standing(up, toRadians(placed.yaw)),
                      vec3(1),
                      shape.model};
    float gap = 0;
    for (int i = 0; i < 9; ++i) {
      const vec3 local = glm::mix(shape.low, shape.high, vec3(ivec3(i % 3, 0, i / 3)) * 0.35F + 0.15F) * vec3(1, 0, 1);
      const vec3 foot = instance.toWorld(local);
      gap = std::max(gap, foot.y - landHeightAt(ground, {foot.x, foot.z}));
    }
    const float height = shape.high.y * placed.scale;
    // On a cliff it is left to jut out, and not buried whole.
    const float lowered = std::max(gap + 0.5F * shape.low.y * placed.scale, 0.0F) + rule.sink * height;
    instance.position.y += placed.lift - std::min(lowered, std::max(0.7F, rule.sink) * height);
    world_.instances.push_back(instance);
  }

  World& world_;
  const Scene& scene_;
  const Survey& survey_;
  Trunks trunks_;
  std::vector<PropFootprint> footprints_;
};

}  // namespace

void checkPropCount(const Scene& scene, const Survey& survey) {
  constexpr double kMaxSpots = 50e6;
  double count = 0;
  for (const PropRule& rule : scene.props) {
    count += static_cast<double>(rule.places.size());
    const Region region(rule.area);
    const auto [low, high] = boundsOn(survey.ground(), region);
    if (rule.density <= 0 || low.x >= high.x || low.y >= high.y) continue;
    const double density = rule.density / kHectare;
    const double spots = density * peakOf(rule) * (high.x - low.x) * (high.y - low.y);
    if (spots > kMaxSpots) throw tooManyProps(scene);
    count += density * estimateOver(low, high, [&](vec2 place) {
               const float share = survey.share(rule.habitat, place);
               return share > 0 ? share * region.share(place) * roomOf(survey.slope(place)) : 0;
             });
  }
  if (count > kMaxProps) throw tooManyProps(scene);
}

std::vector<PropFootprint> addProps(World& world, const Scene& scene, PropStock stock, const Survey& survey,
                                    std::span<const PlantedTree> trees) {
  if (stock.rules.empty() && stock.bridges.empty()) return {};
  PropPlacer placer(world, scene, survey, trees);
  for (size_t i = 0; i < stock.rules.size(); ++i) placer.add(scene.props[i], std::move(stock.rules[i]));
  for (size_t i = 0; i < stock.bridges.size(); ++i) placer.add(scene.bridges[i], std::move(stock.bridges[i]));
  return placer.take();
}

}  // namespace sylva
