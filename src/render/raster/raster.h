#pragma once

#include "render/cull/cull.h"

namespace sylva::render {

/// Where the rasterizers draw. The hardware alone uses attachments. With compute, both use one atomic buffer, which
/// leaves nothing to merge.
struct RasterTargets {
  /// Width, height and views.
  ivec3 size;
  const gpu::Texture* ids;
  const gpu::Texture* depths;
  const gpu::Buffer* atomic;

  [[nodiscard]] gpu::Bindings bindings() const;
};

/// The large triangles that wait for the compute rasterizer's tile pass. Draws take turns with one queue.
struct TileQueue {
  const gpu::Buffer* sizes;
  gpu::Bindings bindings;
};

RasterTargets makeRasterTargets(const Context& context, Views views);
TileQueue makeTileQueue(const Context& context);

/// Draws the lists, each with its rasterizer. The early phase starts from a clear picture.
void addRaster(const Context& context, const Culled& culled, Phase phase, const RasterTargets& targets,
               const TileQueue& queue);

}  // namespace sylva::render
