#include "render/scene/sketch.h"

#include "render/scene/geometry.h"

namespace sylva::render {
namespace {

template <typename Element>
void fill(const SpareRoom& room, const std::vector<Element>& elements) {
  room.buffer->upload(std::as_bytes(std::span(elements)), room.first * sizeof(Element));
}

/// Each takes the picture that the world's first tree has for that surface, if it has one.
std::vector<Material> wearingPicturesOf(const World& world, std::vector<Material> materials) {
  const std::vector<ModelPart>& parts = world.models[0].levels[0].parts;
  for (Material& material : materials) {
    if (material.texture == kNoTexture) continue;
    const auto alike = std::ranges::find(parts, material.surface,
                                         [&](const ModelPart& part) { return world.materials[part.material].surface; });
    material.texture = alike == parts.end() ? kNoTexture : world.materials[alike->material].texture;
    if (material.texture != kNoTexture) continue;
    material.tint *= material.surface == Surface::Leaf ? vec3(0.07F, 0.12F, 0.03F) : vec3(0.14F, 0.11F, 0.08F);
  }
  return materials;
}

}  // namespace

bool uploadSketch(const DrawnScene& scene, const World& world, const TreeModel& tree) {
  const SketchRoom& room = scene.sketchRoom;
  const size_t triangles = tree.model.levels[0].triangleCount();
  if (triangles > room.triangles.count || tree.materials.size() > room.materials.count) return false;
  BuiltModel built = buildQuickly(tree);
  ModelArrays& arrays = built.arrays;
  if (arrays.placedVertices.size() > room.placedVertices.count || arrays.triangles.size() > room.triangles.count ||
      arrays.meshlets.size() > room.meshlets.count) {
    return false;
  }
  for (Meshlet& meshlet : arrays.meshlets) {
    meshlet.firstVertex += room.placedVertices.first;
    meshlet.firstTriangle += room.triangles.first;
    meshlet.material += room.materials.first;
  }
  for (DrawnLevel& level : built.levels) level.firstMeshlet += room.meshlets.first;
  built.drawn.closeLevel += room.levels.first;
  built.drawn.firstLevel += room.levels.first;

  fill(room.placedVertices, arrays.placedVertices);
  fill(room.shadedVertices, arrays.shadedVertices);
  fill(room.pivots, arrays.pivots);
  fill(room.triangles, arrays.triangles);
  fill(room.meshlets, arrays.meshlets);
  fill(room.levels, built.levels);
  fill(room.materials, drawnMaterials(world, wearingPicturesOf(world, tree.materials)));
  fill({room.models}, std::vector{built.drawn});
  // The cells' bounds no longer hold, and a sketch has no impostor for a grove.
  fill({room.cells}, std::vector(scene.data.cellCount, Cell{.radius = kSkyRange, .impostorError = -1}));
  return true;
}

}  // namespace sylva::render
