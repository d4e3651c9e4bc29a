#pragma once

#include "render/cull/sieve.h"

namespace sylva::render {

/// The meshlets that some views may see, and the lists of those to draw next.
struct Culled {
  Views views;
  /// One `CullState`.
  const gpu::Buffer* state;
  const gpu::Buffer* entries;
  /// Those two, the lists, and what the phases keep between them.
  gpu::Bindings bindings;
  /// The `Quota` of the instances and groves that were considered.
  const gpu::Buffer* candidates;
  Sieve sieve;
};

enum class Phase {
  Early,  ///< All that is in view, less what last frame's depths hide from the camera.
  Late,   ///< What they hid and this frame's do not.
};

/// Culls the cells and then their instances, and picks levels as finely as the budgets allow.
Culled addInstanceCulling(const Context& context, Views views);

/// Refills the lists.
void addMeshletCulling(const Context& context, const Culled& culled, Phase phase, const gpu::Buffer& pyramid);

/// Empty at first, when it hides nothing.
const gpu::Buffer& makeDepthPyramid(const Context& context);

/// Builds the pyramid from what the rasterizers have drawn so far.
void addDepthPyramid(const Context& context, const gpu::Bindings& targets, const gpu::Buffer& pyramid);

}  // namespace sylva::render
