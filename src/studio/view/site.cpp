#include "studio/view/site.h"

#include <algorithm>

#include "world/terrain.h"

namespace sylva::studio {
namespace {

float rangeTo(const ModelLevel& level, const vec3& origin, const vec3& direction) {
  float range = kNever;
  for (const ModelPart& part : level.parts) {
    const Mesh& mesh = part.mesh;
    for (size_t i = 0; i < mesh.indices.size(); i += 3) {
      const auto corner = [&](size_t k) { return mesh.positions[mesh.indices[i + k]]; };
      range = std::min(range, Triangle{{corner(0), corner(1), corner(2)}}.rangeFrom(origin, direction));
    }
  }
  return range;
}

}  // namespace

Extent extentOf(const ModelLevel& level) {
  Extent extent;
  extent.add(vec3(0));
  for (const ModelPart& part : level.parts) {
    for (const vec3& position : part.mesh.positions) extent.add(position);
  }
  return extent;
}

Site::Site(Scene built, World made) : scene(std::move(built)), world(std::move(made)), collider(world) {
  for (const Model& model : world.models) {
    extents.push_back(model.kind == ModelKind::Tree ? extentOf(model.levels[0]) : Extent());
  }
}

std::optional<Site::Sight> Site::look(const vec3& eye, const vec3& direction) const {
  // A ray in the model's frame has the same ranges.
  const auto rayIn = [&](const Instance& tree) {
    const vec4 back = tree.rotation * vec4(-1, -1, -1, 1);
    return std::pair(rotate(back, eye - tree.position) / tree.scale, rotate(back, direction) / tree.scale);
  };
  std::vector<std::pair<float, uint32_t>> passed;
  for (uint32_t i = 0; i < world.treeCount + world.distantTreeCount; ++i) {
    const auto [origin, way] = rayIn(world.instances[i]);
    const float range = extents[world.instances[i].model].rangeFrom({origin, origin}, way);
    if (range < kNever) passed.emplace_back(range, i);
  }
  std::ranges::sort(passed);

  Sight sight{.range = kNever};
  if (const auto contact = collider.castRay(eye, direction, kNever)) {
    sight.range = contact->range;
    if (contact->solid == Solid::Trunk) sight.tree = contact->instance;
  }
  for (const auto& [nearest, i] : passed) {
    if (nearest > sight.range) break;
    const auto [origin, way] = rayIn(world.instances[i]);
    const float range = rangeTo(world.models[world.instances[i].model].levels[0], origin, way);
    if (range < sight.range) sight = {.range = range, .tree = i};
  }
  return sight.range < kNever ? std::optional(sight) : std::nullopt;
}

std::optional<vec3> Site::groundAlong(const vec3& eye, const vec3& direction) const {
  const float half = world.ground.size / 2;
  for (float range = 0; range < 4 * half + glm::length(eye);) {
    const vec3 point = eye + direction * range;
    const float above = point.y - heightAt(world.ground, {point.x, point.z});
    if (above < 0.01F)
      return std::max(std::abs(point.x), std::abs(point.z)) <= half ? std::optional(point) : std::nullopt;
    range += 0.4F * above + 0.001F * range;
  }
  return {};
}

std::string Site::speciesOf(uint32_t tree) const {
  const std::string& model = world.models[world.instances[tree].model].name;
  return model.substr(0, model.rfind(' '));
}

}  // namespace sylva::studio
