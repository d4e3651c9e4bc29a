#include "foliage/bake/impostor.h"

#include <algorithm>
#include <cmath>

#include "core/colour.h"
#include "core/parallel.h"
#include "foliage/bake/atlas_cells.h"
#include "foliage/bake/look.h"
#include "foliage/impostor_views.h"

namespace sylva {
namespace {

using namespace bake;
using shading::kImpostorSide, shading::kImpostorViews;

constexpr float kErrorTexels = 2;
/// Filtering flattens the normals, which were each a leaf's.
constexpr vec2 kSteepness{0.8F, 2};
/// From the sun's side, the renderer lights an impostor more than the fit does: this is the mean over all presets.
constexpr vec3 kSunCorrection{0.95F, 1, 1};
/// A level is worth keeping if it serves for at least this ratio of distances.
constexpr float kLeastErrorStep = 1.2F;

Mesh quadsOf(std::span<const View> views, float height) {
  Mesh mesh;
  for (size_t i = 0; i < views.size(); ++i) {
    const View& view = views[i];
    const auto first = static_cast<uint32_t>(mesh.positions.size());
    for (const vec2 place : {vec2(view.low.x, view.high.y), view.low, vec2(view.high.x, view.low.y), view.high}) {
      const vec3 position = view.centre + view.right * place.x + view.up * place.y;
      mesh.positions.push_back(position);
      mesh.normals.push_back(view.back);
      // It bends as the trunk does, whose top has about a quarter of the tips' weight.
      mesh.sway.emplace_back(0.25F * std::clamp(position.y / height, 0.0F, 1.0F), 0, 0.5F, 1);
    }
    for (const vec2& uv : cellUvs(static_cast<int>(i), kImpostorSide)) mesh.uvs.push_back(uv);
    for (const uint32_t corner : {0, 1, 2, 0, 2, 3}) mesh.indices.push_back(first + corner);
  }
  mesh.branchPivots = mesh.twigPivots = std::vector(mesh.positions.size(), vec4(0, 0, 0, kRigid));
  return mesh;
}

TextureSet paintViews(std::span<const DrawnPart> parts, std::span<const View> views, float depthRange, int size) {
  Canvas atlas(size, size, {.height = 0.5F});
  parallelFor(views.size(), [&](int i) {
    const View& view = views[i];
    const AtlasCell cell(i, kImpostorSide, size);
    const vec2 texel = (view.high - view.low) / static_cast<float>(cell.side);
    const Raster raster(
        parts, view,
        {.size = ivec2(cell.side * kCellSamples), .metresPerPixel = std::sqrt(texel.x * texel.y) / kCellSamples});
    const auto texelOf = [&](const SeenSurface& seen, const Hit& hit) {
      Texel sample = texelOnCard(seen, view.right, view.up, view.back);
      if (parts[hit.part].material.surface == Surface::Leaf)
        sample.occlusion *= shading::crownOcclusion(seen.vertexOcclusion);
      sample.height = 0.5F + hit.depth / depthRange;
      return sample;
    };
    resolveCell(raster, cell, texelOf, atlas);
  });
  bleed(atlas);
  TextureSet set = encode(atlas, TextureKind::Sprig);
  set.depth = {size, size};
  std::ranges::transform(atlas.pixels, set.depth.pixels.begin(),
                         [](const Texel& texel) { return toByte(texel.height); });
  return set;
}

}  // namespace

void addImpostor(TreeModel& tree, int textureSize) {
  TreeSampler sampler(tree);
  addImpostor(tree, textureSize, sampler);
}

void addImpostor(TreeModel& tree, int textureSize, TreeSampler& sampler) {
  std::vector<ModelLevel>& levels = tree.model.levels;
  const Extent box = levels.empty() ? Extent{} : boxOf(levels[0]);
  if (!(box.longestSide() > 1e-6F)) return;
  const std::vector<DrawnPart> finest = sampler.partsOf(levels[0]);

  const AtlasCell anyCell(0, kImpostorSide, textureSize);
  std::array<View, kImpostorViews> views{};
  std::array<float, kImpostorViews> reaches{};
  parallelFor(kImpostorViews, [&](uint32_t i) {
    views[i] = viewFrom(shading::impostorDirection(i), box.centre());
    reaches[i] = views[i].frame(finest);
    views[i].widen(anyCell.gutterShare());
  });
  float meanSide = 0;
  for (const View& view : views)
    meanSide += std::max(view.high.x - view.low.x, view.high.y - view.low.y) / views.size();
  const float error = kErrorTexels * meanSide / static_cast<float>(anyCell.side);
  const float depthRange = 2 * std::ranges::max(reaches);

  tree.textures.push_back(paintViews(finest, views, depthRange, textureSize));
  tree.materials.push_back({.surface = Surface::Impostor,
                            .texture = static_cast<int>(tree.textures.size() - 1),
                            .atlasCells = kImpostorSide,
                            .depthRange = depthRange});
  ModelLevel level{{{quadsOf(views, std::max(box.high.y, 1e-3F)), static_cast<uint32_t>(tree.materials.size() - 1)}},
                   error};
  const Viewpoint viewpoint(finest, box, error);
  matchLightAndRelief(viewpoint, viewpoint.lookOf(finest).light, sampler.partsOf(level), kSteepness,
                      tree.materials.back(), tree.textures.back().normal);
  tree.materials.back().sunShares *= kSunCorrection;

  while (levels.size() >= kMaxLevels || (levels.size() > 1 && levels.back().error * kLeastErrorStep > error)) {
    levels.pop_back();
  }
  level.error = std::max(error, levels.back().error);
  levels.push_back(std::move(level));
}

}  // namespace sylva
