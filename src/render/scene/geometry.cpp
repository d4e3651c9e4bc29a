#include "render/scene/geometry.h"

#include <algorithm>

#include "core/parallel.h"
#include "world/terrain_mesh.h"

namespace sylva::render {
namespace {

/// About how far the finest level's bark is from round, in metres.
constexpr float kFacetError = 0.006F;

/// In one part. A bunch's number has 16 bits.
constexpr size_t kMostLeafyTriangles = 1U << 20U;

uint32_t kindOf(ModelKind kind) {
  if (kind == ModelKind::Tree) return kKindTree;
  if (kind == ModelKind::Sprig) return kKindSprig;
  return kind == ModelKind::Cover ? kKindBlade : kKindRigid;
}

class ModelBuilder {
 public:
  ModelBuilder(const Model& model, std::span<const Material> materials, Grouping grouping = Grouping::Searched)
      : model_(model), materials_(materials), grouping_(grouping) {
    size_t vertices = model.closeBark.positions.size();
    for (const ModelLevel& level : model.levels) {
      for (const ModelPart& part : level.parts) vertices += part.mesh.positions.size();
    }
    // Meshlets repeat the vertices on their borders.
    built_.arrays.placedVertices.reserve(2 * vertices);
    built_.arrays.shadedVertices.reserve(2 * vertices);
    built_.arrays.pivots.reserve(2 * vertices);
  }

  BuiltModel build() && {
    const bool close = !model_.closeBark.indices.empty();
    if (close) addCloseAndFinest();
    for (uint32_t level = close ? 1 : 0; level < model_.levels.size(); ++level) {
      const uint32_t first = built_.meshletCount();
      for (const ModelPart& part : model_.levels[level].parts) add(part.mesh, part.material, level);
      built_.levels.push_back({first, built_.meshletCount() - first, model_.levels[level].error});
    }
    DrawnModel& drawn = built_.drawn;
    drawn.kind = kindOf(model_.kind);
    drawn.firstLevel = close ? 1 : 0;
    drawn.levelCount = model_.levels.size();
    measure();
    return std::move(built_);
  }

 private:
  /// The two levels share all but their bark, which lies to either side of the rest.
  void addCloseAndFinest() {
    const std::vector<ModelPart>& parts = model_.levels[0].parts;
    add(model_.closeBark, parts[0].material, 0);
    const uint32_t first = built_.meshletCount();
    for (const ModelPart& part : std::span(parts).subspan(1)) add(part.mesh, part.material, 0);
    built_.levels.push_back({0, built_.meshletCount(), 0});
    add(parts[0].mesh, parts[0].material, 0);
    built_.levels.push_back({first, built_.meshletCount() - first, kFacetError});
  }

  void add(const Mesh& mesh, uint32_t materialIndex, uint32_t level) {
    const Material& material = materials_[materialIndex];
    PartCut cut{materialIndex, kindOf(model_.kind), level, grouping_};
    if (model_.kind == ModelKind::Sprig || &mesh == &model_.closeBark) cut.grouping = Grouping::InOrder;
    if (mesh.sway.empty() && model_.kind != ModelKind::Sprig) cut.kind = kKindRigid;
    if (material.surface == Surface::Impostor) cut.kind = kKindImpostor;
    if (level == 0 && material.sprig != kNoSprig && mesh.triangleCount() <= kMostLeafyTriangles) {
      cut.grouping = Grouping::Bunches;
      if (built_.arrays.sprigs.empty()) built_.drawn.firstBunch = built_.meshletCount();
    }
    cutPart(built_.arrays, mesh, material, cut);
  }

  void measure() {
    DrawnModel& drawn = built_.drawn;
    const ModelArrays& arrays = built_.arrays;
    // The wind divides by the height.
    drawn.height = 0.01F;
    for (const PlacedVertex& vertex : arrays.placedVertices) drawn.height = std::max(drawn.height, vertex.position.y);
    for (const Meshlet& meshlet : arrays.meshlets) drawn.reach = std::max(drawn.reach, meshlet.reach);
    const vec4 sphere = boundingSphere(arrays.placedVertices);
    drawn.centre = sphere;
    drawn.radius = sphere.w;
    drawn.bunchCount = arrays.sprigs.size() / kBunchCards;
    const auto cards = static_cast<float>(std::ranges::count_if(arrays.sprigs, &TreeSprig::width));
    for (const TreeSprig& sprig : arrays.sprigs) drawn.cardWidth += sprig.width / std::max(cards, 1.0F);
  }

  const Model& model_;
  std::span<const Material> materials_;
  Grouping grouping_;
  BuiltModel built_;
};

/// The vertices and triangles that all the ground's tiles share.
BuiltModel buildLevelTile(const World& world) {
  BuiltModel built;
  if (world.tiles.empty()) return built;
  const std::vector<ModelLevel>& levels = world.models[world.tiles[0].model].levels;
  const uint32_t material = levels[0].parts[0].material;
  for (uint32_t level = 0; level < levels.size(); ++level) {
    const uint32_t first = built.meshletCount();
    cutPart(built.arrays, levelTile(static_cast<int>(level)), world.materials[material],
            {material, kKindTile, level, Grouping::Searched});
    built.levels.push_back({first, built.meshletCount() - first});
  }
  return built;
}

/// It has meshlets of its own, for their bounds, and no vertices.
BuiltModel buildTile(const World& world, const GroundTile& tile, const BuiltModel& shared) {
  const float spacing = spacingOf(world.ground);
  BuiltModel built{{.meshlets = shared.arrays.meshlets}, shared.levels};
  for (size_t i = 0; i < built.levels.size(); ++i) built.levels[i].error = world.models[tile.model].levels[i].error;
  std::vector<PlacedVertex> raised = shared.arrays.placedVertices;
  for (PlacedVertex& vertex : raised) {
    vec3& p = vertex.position;
    const ivec2 at(p.x, p.z);
    const float height = world.ground.heights.at(tile.firstSample.x + at.x, tile.firstSample.y + at.y);
    const vec2 offset = vec2(at - kTileCells / 2) * spacing;
    p = {offset.x, height + p.y * tile.skirt, offset.y};
  }
  for (Meshlet& meshlet : built.arrays.meshlets) {
    const vec4 sphere = boundingSphere(std::span(raised).subspan(meshlet.firstVertex, meshlet.counts & 255U));
    meshlet.centre = sphere;
    meshlet.radius = sphere.w;
    meshlet.triangleSize *= spacing;
  }
  const vec4 sphere = boundingSphere(raised);
  built.drawn = {sphere, sphere.w, tile.skirt, kKindRigid, 0, static_cast<uint32_t>(built.levels.size())};
  return built;
}

}  // namespace

BuiltModel buildQuickly(const TreeModel& tree) {
  return ModelBuilder(tree.model, tree.materials, Grouping::InOrder).build();
}

Geometry buildGeometry(const World& world) {
  BuiltModel levelTile = buildLevelTile(world);
  std::vector<BuiltModel> built(world.models.size());
  std::vector<const GroundTile*> tiles(built.size());
  for (const GroundTile& tile : world.tiles) tiles[tile.model] = &tile;
  parallelFor(built.size(), [&](size_t i) {
    built[i] =
        tiles[i] ? buildTile(world, *tiles[i], levelTile) : ModelBuilder(world.models[i], world.materials).build();
  });

  Geometry whole;
  levelTile.arrays.meshlets.clear();
  whole.arrays.push_back(std::move(levelTile.arrays));
  // The vertices, triangles, meshlets and sprigs so far.
  uvec4 counts(whole.arrays[0].placedVertices.size(), whole.arrays[0].triangles.size(), 0, 0);
  for (size_t i = 0; i < built.size(); ++i) {
    ModelArrays& arrays = whole.arrays.emplace_back(std::move(built[i].arrays));
    whole.hasImpostor.push_back(built[i].levels.back().meshletCount == 1 &&
                                (arrays.meshlets.back().kindAndLevel & 15U) == kKindImpostor);
    DrawnModel& drawn = whole.models.emplace_back(built[i].drawn);
    drawn.closeLevel = whole.levels.size();
    drawn.firstLevel += drawn.closeLevel;
    drawn.firstBunch += counts.z;
    drawn.firstSprig = counts.w;
    for (const DrawnLevel& level : built[i].levels) {
      whole.levels.push_back({level.firstMeshlet + counts.z, level.meshletCount, level.error});
    }
    for (Meshlet& meshlet : arrays.meshlets) {
      meshlet.firstVertex += tiles[i] ? 0 : counts.x;
      meshlet.firstTriangle += tiles[i] ? 0 : counts.y;
    }
    counts +=
        uvec4(arrays.placedVertices.size(), arrays.triangles.size(), arrays.meshlets.size(), arrays.sprigs.size());
  }
  return whole;
}

}  // namespace sylva::render
