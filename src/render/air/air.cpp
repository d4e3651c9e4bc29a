#include "render/air/air.h"

#include <algorithm>

#include "shaders.h"

namespace sylva::render {

const gpu::Texture& addAir(const Context& context, const gpu::Bindings& inputs, bool volumetric) {
  if (!volumetric) return context.graph.texture("summedAir", {.shape = gpu::Shape::Volume});
  constexpr int kLeastCellPixels = 4;
  const ivec2 pixels = context.options.drawnSize();
  const int most = context.options.tier().airCells;
  const int cellPixels = std::max((std::max(pixels.x, pixels.y) + most - 1) / most, kLeastCellPixels);
  const gpu::TextureInfo cells{
      .size = (pixels + cellPixels - 1) / cellPixels, .shape = gpu::Shape::Volume, .depth = kAirSlices};
  const gpu::History lit = context.graph.history("air", cells);
  const gpu::Texture& summed = context.graph.texture("summedAir", cells);
  const gpu::Bindings bindings = inputs + gpu::Bindings{lit.previous("pastAir"), lit.current("litAir"), summed};
  context.addVolumePass("volumetrics", embedded::light_air_comp, {cells.size, kAirSlices}, bindings);
  context.addPass("volumetrics", embedded::sum_air_comp, cells.size, bindings);
  return summed;
}

void addLookThrough(const Context& context, const gpu::Bindings& inputs, bool volumetric) {
  context.addScreenPass("air and spray", embedded::look_through_comp, inputs,
                        {volumetric, !context.scene.water.empty()});
}

}  // namespace sylva::render
