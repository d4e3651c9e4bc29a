#include "foliage/bake/sprig_model.h"

#include <array>

#include "core/parallel.h"
#include "foliage/bake/raster.h"
#include "foliage/painter.h"
#include "foliage/sprig.h"

namespace sylva {
namespace {

using namespace bake;

/// In metres. The first counts as none.
constexpr std::array kErrors{0.001F, 0.0025F, 0.006F, 0.015F};

/// The area that a sprig hides, seen from `back`.
float areaFrom(const Sprig& sprig, const vec3& back) {
  const std::array<DrawnPart, 2> parts{{{&sprig.wood, {}}, {&sprig.leaves, {.surface = Surface::Blade}}}};
  View view = viewFrom(back, {0, sprig.width / 2, 0});
  view.high = vec2(0.6F * sprig.width);
  view.low = -view.high;
  return Raster(parts, view, {.size = ivec2(128), .metresPerPixel = 1}).coveredArea();
}

float meanArea(const Sprig& sprig) {
  constexpr int kViews = 6;
  float sum = 0;
  for (int i = 0; i < kViews; ++i) {
    const float facing = (static_cast<float>(i) + 0.5F) / kViews;
    sum += areaFrom(sprig, {unitAt(kGoldenAngle * static_cast<float>(i)) * std::sqrt(1 - facing * facing), facing});
  }
  return sum / kViews;
}

void scaleLeaves(Mesh& leaves, float factor) {
  for (size_t i = 0; i < leaves.positions.size(); ++i) {
    leaves.positions[i] = glm::mix(vec3(leaves.twigPivots[i]), leaves.positions[i], factor);
  }
}

/// Without the triangles that have no area, as at a leaf's point, and shrunk to a card of 1 m.
Mesh finished(Mesh mesh, float width) {
  dropSlivers(mesh, 1e-9F);
  for (vec3& position : mesh.positions) position /= width;
  for (vec4& pivot : mesh.twigPivots) pivot /= vec4(vec3(width), 1);
  mesh.branchPivots.assign(mesh.twigPivots.size(), vec4(kRigid));
  return mesh;
}

}  // namespace

TreeModel bakeSprigModel(const TextureName& name) {
  const Sprig painted = growSprig(name, 0);
  // A flat card shows half of itself, on average. Leaves that tilt out of it would show more.
  const float wanted = areaFrom(painted, {0, 0, 1}) / 2;

  TreeModel baked{{name.name + " sprig", ModelKind::Sprig, std::vector<ModelLevel>(kErrors.size())}};
  const bool needles = painted.leafShape == nullptr;
  // The shares are fitted to large cards. A small one has fewer leaves behind each other.
  const float backlit = painted.width > 0.5F ? 1 : needles ? 1.28F : 1.1F;
  baked.materials = {
      {.surface = Surface::Bark},
      {.surface = Surface::Leaf,
       .translucency = needles ? 0.62F : 1,
       .sunShares = painted.sunShares * vec3(1, backlit, 1),
       .skin = needles ? shading::LeafSkin{.roughness = painted.leafRoughness, .striped = painted.striped ? 1.0F : 0}
                       : skinOf(*painted.leafShape, painted.leafRoughness)}};
  parallelFor(kErrors.size(), [&](size_t i) {
    // The area grows more slowly than a leaf's own, since leaves overlap.
    constexpr float kGrowth = 1.55F;
    Sprig sprig = growSprig(name, kErrors[i]);
    for (int round = 0; round < 2; ++round) scaleLeaves(sprig.leaves, std::pow(wanted / meanArea(sprig), 1 / kGrowth));
    baked.model.levels[i] = {
        {{finished(std::move(sprig.wood), sprig.width), 0}, {finished(std::move(sprig.leaves), sprig.width), 1}},
        i == 0 ? 0 : kErrors[i] / sprig.width};
  });
  return baked;
}

}  // namespace sylva
