#include "world/collision.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <numeric>

#include "core/tangents.h"
#include "world/ground.h"

namespace sylva {
namespace {

/// How far, in metres, the level that a prop collides with may stray from its finest.
constexpr float kPropError = 0.03F;
constexpr float kWidestGroundCell = 0.5F;

bool isFinite(const vec3& v) { return std::isfinite(v.x + v.y + v.z); }

bool isSound(const Capsule& capsule) {
  return isFinite(capsule.from + capsule.to + capsule.radius) && capsule.radius >= 0;
}

bool meet(const Extent& a, const Extent& b) { return a.rangeFrom(b, vec3(0)) == 0; }

Gap narrower(const Gap& a, const Gap& b) { return b.width < a.width ? b : a; }

vec3 turnedBack(const Instance& instance, const vec3& v) { return rotate(instance.rotation * vec4(-1, -1, -1, 1), v); }

Capsule toModel(const Instance& instance, const Capsule& capsule) {
  return {turnedBack(instance, capsule.from - instance.position) / instance.scale,
          turnedBack(instance, capsule.to - instance.position) / instance.scale, capsule.radius / instance.scale};
}

std::optional<Impact> sweepProp(const Capsule& capsule, const vec3& direction, float range, const Instance& instance,
                                const TriangleTree& shape) {
  const Capsule local = toModel(instance, capsule);
  const Extent box = extentOf(local);
  const vec3 heading = turnedBack(instance, direction);
  float limit = range / instance.scale;
  std::optional<Impact> first;
  shape.search(
      limit, [&](const Extent& extent) { return extent.rangeFrom(box, heading); },
      [&](uint32_t index) {
        const std::optional<Impact> met = sweep(local, heading, limit, shape.triangle(index));
        if (!met) return;
        limit = met->range;
        first = {instance.toWorld(met->point), rotate(instance.rotation, met->normal), limit * instance.scale};
      });
  return first;
}

Gap gapToProp(const Capsule& capsule, const Instance& instance, const TriangleTree& shape) {
  const Capsule local = toModel(instance, capsule);
  const Extent box = extentOf(local);
  Gap gap;
  shape.search(
      0, [&](const Extent& extent) { return extent.rangeFrom(box, vec3(0)); },
      [&](uint32_t index) { gap = narrower(gap, gapBetween(local, shape.triangle(index))); });
  // An axis that is wholly inside crosses no triangle, and the nearest would push it further in.
  if (gap.width > -local.radius || local.radius == 0) {
    for (const vec3& end : {local.from, local.to}) {
      if (!meet(shape.extent(), {end, end}) || !shape.encloses(end)) continue;
      const TriangleTree::Nearest exit = shape.nearestTo(end);
      const vec3 front = shape.triangle(exit.triangle).facing();
      if (glm::dot(front, exit.point - end) <= 0) continue;
      gap = narrower(gap, {exit.point, unitNormal(exit.point - end), -exit.distance - local.radius});
    }
  }
  return {instance.toWorld(gap.point), rotate(instance.rotation, gap.normal), gap.width * instance.scale};
}

}  // namespace

Collider::Collider(const World& world) : world_(world) {
  measureGround();
  for (uint32_t i = 0; i < world.trunks.size(); ++i) {
    const Capsule& trunk = world.trunks[i];
    if (isSound(trunk) && trunk.radius > 0) bodies_.push_back({extentOf(trunk), i, kTrunk});
  }
  addProps();
  fillGrid();
}

void Collider::measureGround() {
  const Ground& ground = world_.ground;
  if (ground.heights.width < 2) return;
  // Cells divide the height map's own, and go on over the land beyond it.
  const float spacing = spacingOf(ground);
  const float cell = spacing / std::ceil(spacing / kWidestGroundCell);
  const float margin = ground.surround.pixels.empty() ? 0 : std::ceil((ground.reach - ground.size / 2) / cell) * cell;
  groundGrid_ = {vec2(-ground.size / 2 - margin), cell, ivec2(std::lround((ground.size + 2 * margin) / cell))};
  groundHeights_ = {kNever, -kNever};
  for (const Image<float>* map : {&ground.heights, &ground.surround}) {
    for (const float height : map->pixels) {
      groundHeights_ = {std::min(groundHeights_.x, height), std::max(groundHeights_.y, height)};
    }
  }
}

void Collider::addProps() {
  std::map<const ModelLevel*, uint32_t> shapeOfLevel;
  for (uint32_t i = 0; i < world_.instances.size(); ++i) {
    const Instance& instance = world_.instances[i];
    const Model& model = world_.models[instance.model];
    if (model.kind != ModelKind::Prop || model.levels.empty() || !(instance.scale > 0)) continue;
    const ModelLevel* level = model.levels.data();
    while (level != &model.levels.back() && level[1].error * instance.scale <= kPropError) ++level;
    const auto [found, isNew] = shapeOfLevel.try_emplace(level, shapes_.size());
    if (isNew) shapes_.emplace_back(trianglesOf(*level));
    const Extent own = shapes_[found->second].extent();
    if (!isFinite(own.low + own.high + instance.position)) continue;
    Extent extent;
    for (uint32_t corner = 0; corner < 8; ++corner) {
      extent.add(instance.toWorld(glm::mix(own.low, own.high, vec3(corner & 1U, corner >> 1U & 1U, corner >> 2U))));
    }
    bodies_.push_back({extent, i, found->second});
  }
}

void Collider::fillGrid() {
  constexpr float kSmallestCell = 2;
  if (bodies_.empty()) return;
  for (const Body& body : bodies_) {
    allBodies_.add(body.extent.low);
    allBodies_.add(body.extent.high);
  }
  const vec2 corner(allBodies_.low.x, allBodies_.low.z);
  const vec2 size = vec2(allBodies_.high.x, allBodies_.high.z) - corner;
  // At most about four cells a body.
  const float cell = std::max(kSmallestCell, std::max(size.x, size.y) / std::sqrt(4.0F * bodies_.size()));
  bodyGrid_ = {corner, cell, ivec2(size / cell) + 1};
  cellStarts_.resize(static_cast<size_t>(bodyGrid_.count.x) * bodyGrid_.count.y + 1);
  for (const Body& body : bodies_) {
    bodyGrid_.under(body.extent).forEach([&](ivec2 at) { ++cellStarts_[bodyGrid_.indexOf(at)]; });
  }
  std::partial_sum(cellStarts_.begin(), cellStarts_.end(), cellStarts_.begin());
  members_.resize(cellStarts_.back());
  for (uint32_t i = 0; i < bodies_.size(); ++i) {
    bodyGrid_.under(bodies_[i].extent).forEach([&](ivec2 at) { members_[--cellStarts_[bodyGrid_.indexOf(at)]] = i; });
  }
}

float Collider::groundHeight(vec2 place) const {
  return world_.ground.heights.width < 2 || !isFinite({place, 0}) ? 0 : landHeightAt(world_.ground, place);
}

std::array<Triangle, 2> Collider::groundIn(ivec2 cell) const {
  const auto corner = [&](int x, int z) {
    const vec2 place = groundGrid_.placeOf(cell + ivec2(x, z));
    return vec3(place.x, groundHeight(place), place.y);
  };
  const vec3 first = corner(0, 0);
  const vec3 last = corner(1, 1);
  return {{{{first, corner(0, 1), last}}, {{first, last, corner(1, 0)}}}};
}

template <typename Visit>
void Collider::forBodiesIn(ivec2 cell, Visit visit) const {
  const size_t index = bodyGrid_.indexOf(cell);
  for (uint32_t i = cellStarts_[index]; i < cellStarts_[index + 1]; ++i) visit(bodies_[members_[i]]);
}

std::optional<Contact> Collider::cast(const Capsule& capsule, const vec3& direction, float range) const {
  if (!isSound(capsule) || !isFinite(direction) || !(range >= 0)) return std::nullopt;
  range = std::min(range, std::numeric_limits<float>::max());
  const Extent box = extentOf(capsule);
  std::optional<Contact> first;
  const auto note = [&](const std::optional<Impact>& met, Solid solid, uint32_t instance) {
    if (!met) return;
    first = {solid, instance, met->point, met->normal, met->range};
    range = met->range;
  };
  if (!bodies_.empty()) {
    bodyGrid_.walk(box, direction, range, {allBodies_.low.y, allBodies_.high.y}, [&](ivec2 cell) {
      forBodiesIn(cell, [&](const Body& body) {
        if (body.extent.rangeFrom(box, direction) > range) return;
        if (body.shape == kTrunk) {
          note(sweep(capsule, direction, range, world_.trunks[body.instance]), Solid::Trunk, body.instance);
        } else {
          note(sweepProp(capsule, direction, range, world_.instances[body.instance], shapes_[body.shape]), Solid::Prop,
               body.instance);
        }
      });
    });
  }
  groundGrid_.walk(box, direction, range, groundHeights_, [&](ivec2 cell) {
    for (const Triangle& half : groundIn(cell)) note(sweep(capsule, direction, range, half), Solid::Ground, 0);
  });
  return first;
}

std::optional<Contact> Collider::castRay(const vec3& origin, const vec3& direction, float maxRange) const {
  return cast({origin, origin, 0}, glm::normalize(direction), maxRange);
}

std::optional<Contact> Collider::castCapsule(const Capsule& capsule, const vec3& motion) const {
  return cast(capsule, glm::normalize(motion), glm::length(motion));
}

Gap Collider::gapToGround(const Capsule& capsule) const {
  Gap gap;
  for (const vec3& end : {capsule.from, capsule.to}) {
    // However deep an end is buried, the way out is through the ground above it.
    groundGrid_.under({end, end}).forEach([&](ivec2 cell) {
      const vec2 within = vec2(end.x, end.z) - groundGrid_.placeOf(cell);
      const Triangle above = groundIn(cell)[within.x > within.y ? 1 : 0];
      const vec3 normal = glm::normalize(above.facing());
      const float depth = glm::dot(normal, above.corners[0] - end);
      if (depth > 0) gap = narrower(gap, {end + normal * depth, normal, -depth - capsule.radius});
    });
  }
  groundGrid_.under(extentOf(capsule)).forEach([&](ivec2 cell) {
    for (const Triangle& half : groundIn(cell)) gap = narrower(gap, gapBetween(capsule, half));
  });
  return gap;
}

std::optional<Contact> Collider::overlap(const Capsule& capsule) const {
  if (!isSound(capsule)) return std::nullopt;
  Contact deepest;
  const auto note = [&](const Gap& gap, Solid solid, uint32_t instance) {
    if (-gap.width > deepest.depth) deepest = {solid, instance, gap.point, gap.normal, 0, -gap.width};
  };
  note(gapToGround(capsule), Solid::Ground, 0);
  const Extent box = extentOf(capsule);
  bodyGrid_.under(box).forEach([&](ivec2 cell) {
    forBodiesIn(cell, [&](const Body& body) {
      if (!meet(body.extent, box)) return;
      if (body.shape == kTrunk) {
        note(gapBetween(capsule, world_.trunks[body.instance]), Solid::Trunk, body.instance);
      } else {
        note(gapToProp(capsule, world_.instances[body.instance], shapes_[body.shape]), Solid::Prop, body.instance);
      }
    });
  });
  return deepest.depth > 0 ? std::optional(deepest) : std::nullopt;
}

}  // namespace sylva
