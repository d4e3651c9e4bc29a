#pragma once

#include "render/resolve/resolve.h"

namespace sylva::render {

/// What can be read back from a frame.
struct FrameOutputs {
  const gpu::Buffer* cullState;
  const gpu::Buffer* candidateQuota;
  GBuffer gbuffer;
  const gpu::Texture* picture;
  /// Null when a buffer is shown in place of the lit scene.
  const gpu::Texture* lit = nullptr;
  const gpu::Texture* shadowMaps = nullptr;
  const gpu::Buffer* shadowCullState = nullptr;
  const gpu::Buffer* meter = nullptr;
  /// `lit` after TAA, on even frames and on odd.
  std::array<const gpu::Texture*, gpu::kFrameSlots> blended{};
};

/// Adds every pass of the frame to the context's graph. `probes` may be empty if its view needs no light.
FrameOutputs addFrame(const Context& context, const gpu::Bindings& probes, const World& world,
                      const Environment& environment);

}  // namespace sylva::render
