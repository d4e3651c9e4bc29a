#pragma once

#include "render/resolve/resolve.h"

namespace sylva::render {

/// What can be read back from a frame.
struct FrameOutputs {
  const gpu::Buffer* cullState;
  GBuffer gbuffer;
  const gpu::Texture* picture;
};

/// Adds every pass of the frame to the context's graph.
FrameOutputs addFrame(const Context& context, const World& world, const Environment& environment);

}  // namespace sylva::render
