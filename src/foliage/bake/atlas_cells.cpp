#include "foliage/bake/atlas_cells.h"

#include <algorithm>

namespace sylva {

std::array<vec2, 4> cellUvs(int index, int cells) {
  const float side = 1.0F / cells;
  const vec2 low = vec2(ivec2(index % cells, cells - 1 - index / cells)) * side;
  return {{{low.x, low.y + side}, low, {low.x + side, low.y}, low + side}};
}

void resolveCell(const Raster& raster, const AtlasCell& cell, const TexelMaker& texelOf, Canvas& atlas) {
  const int samples = raster.hits().width / cell.side;
  std::vector<float> heights;
  for (int y = 0; y < cell.side; ++y) {
    for (int x = 0; x < cell.side; ++x) {
      TexelMean mean;
      heights.clear();
      for (int row = y * samples; row < (y + 1) * samples; ++row) {
        for (const Hit& hit : std::span(&raster.hits().at(x * samples, row), samples)) {
          if (!hit.found()) continue;
          const Texel sample = texelOf(raster.surfaceAt(hit), hit);
          mean.add(sample);
          heights.push_back(sample.height);
        }
      }
      Texel& texel = atlas.at(cell.corner.x + x, cell.corner.y + y);
      if (!heights.empty()) {
        texel = mean.mean();
        std::ranges::sort(heights);
        texel.height = heights[heights.size() / 2];
      }
      texel.coverage = static_cast<float>(heights.size()) / static_cast<float>(samples * samples);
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

}  // namespace sylva
