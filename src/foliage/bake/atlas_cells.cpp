#include "foliage/bake/atlas_cells.h"

#include <algorithm>

namespace sylva::bake {

std::array<vec2, 4> cellUvs(int index, int cells) {
  const float side = 1.0F / cells;
  const vec2 low = vec2(ivec2(index % cells, cells - 1 - index / cells)) * side;
  return {{{low.x, low.y + side}, low, {low.x + side, low.y}, low + side}};
}

void resolveCell(const Raster& raster, const AtlasCell& cell, const TexelMaker& texelOf, Canvas& atlas) {
  static_assert(kCellSamples == 2);
  constexpr std::array<ivec2, 4> kDiagonalsFirst{{{0, 0}, {1, 1}, {1, 0}, {0, 1}}};
  // Shading is the costly part, and the surfaces' own mips have done most of the averaging.
  constexpr int kMostShaded = 2;
  for (int y = 0; y < cell.side; ++y) {
    for (int x = 0; x < cell.side; ++x) {
      TexelMean mean;
      int found = 0;
      Texel last;
      for (const ivec2& offset : kDiagonalsFirst) {
        const Hit& hit = raster.hits().at(2 * x + offset.x, 2 * y + offset.y);
        if (!hit.found() || ++found > kMostShaded) continue;
        const Texel sample = texelOf(raster.surfaceAt(hit), hit);
        mean.add(sample);
        last = sample;
      }
      Texel& texel = atlas.at(cell.corner.x + x, cell.corner.y + y);
      if (found > 0) {
        texel = mean.mean();
        texel.height = last.height;
        texel.normal = last.normal;
      }
      texel.coverage = static_cast<float>(found) / kDiagonalsFirst.size();
    }
  }
}

Texel texelOnCard(const SeenSurface& seen, const vec3& right, const vec3& up, const vec3& front) {
  const vec3& normal = seen.point.normal;
  return {.albedo = seen.point.albedo,
          .normal = {glm::dot(normal, right), glm::dot(normal, up), std::max(glm::dot(normal, front), 0.1F)},
          .roughness = seen.point.roughness,
          .occlusion = seen.mapOcclusion,
          .translucency = seen.point.translucency};
}

}  // namespace sylva::bake
