#include "render/scene/cells.h"

#include <algorithm>
#include <array>
#include <limits>

#include "core/parallel.h"
#include "render/scene/gather.h"

namespace sylva::render {
namespace {

Cell cellOf(const World& world, const Geometry& geometry, std::span<const uint32_t> members) {
  std::array<vec4, kCellInstances> spheres{};
  vec3 low(std::numeric_limits<float>::max());
  vec3 high = -low;
  Cell cell{.impostorError = -1};
  for (size_t i = 0; i < members.size(); ++i) {
    const Instance& instance = world.instances[members[i]];
    const DrawnModel& model = geometry.models[instance.model];
    spheres[i] = {instance.toWorld(model.centre), model.radius * instance.scale};
    low = glm::min(low, vec3(spheres[i]) - spheres[i].w);
    high = glm::max(high, vec3(spheres[i]) + spheres[i].w);
    cell.reach = std::max(cell.reach, model.reach * instance.scale);
    cell.cardWidth = std::max(cell.cardWidth, model.cardWidth * instance.scale);
    if (!geometry.hasImpostor[instance.model]) continue;
    // A tree that has no other level gives its impostor no error, but two of its texels are about this wide.
    const float error = std::max(geometry.coarsest(instance.model).error, model.radius / 40);
    cell.impostorError = std::max(cell.impostorError, error * instance.scale);
  }
  cell.centre = (low + high) / 2.0F;
  for (const vec4& sphere : std::span(spheres).first(members.size())) {
    cell.radius = std::max(cell.radius, glm::distance(cell.centre, vec3(sphere)) + sphere.w);
  }
  return cell;
}

}  // namespace

Cells sortIntoCells(const World& world, const Geometry& geometry) {
  // The terrain's tiles are so wide that they would keep their cells' other members from being culled.
  std::array<std::vector<Gathered>, 3> kinds;
  for (uint32_t i = 0; i < world.instances.size(); ++i) {
    const Instance& instance = world.instances[i];
    const ModelKind kind = world.models[instance.model].kind;
    if (kind == ModelKind::Water) continue;
    kinds[kind == ModelKind::Terrain             ? 0
          : geometry.hasImpostor[instance.model] ? 2
                                                 : 1]
        .push_back({instance.position, i});
  }
  Cells sorted;
  for (std::vector<Gathered>& kind : kinds) {
    gatherIntoRuns(kind, kCellInstances);
    for (const Gathered& member : kind) sorted.members.push_back(member.index);
    while (sorted.members.size() % kCellInstances != 0) sorted.members.push_back(kNoInstance);
  }
  sorted.cells.resize(sorted.members.size() / kCellInstances);
  parallelFor(sorted.cells.size(), [&](size_t i) {
    const auto members = std::span(sorted.members).subspan(i * kCellInstances, kCellInstances);
    sorted.cells[i] = cellOf(world, geometry, {members.begin(), std::ranges::find(members, kNoInstance)});
  });
  return sorted;
}

}  // namespace sylva::render
