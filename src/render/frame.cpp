#include "render/frame.h"

#include "render/display/display.h"
#include "render/light/light.h"
#include "render/probes/probes.h"
#include "render/shadow/shadow.h"
#include "render/taa/taa.h"

namespace sylva::render {

FrameOutputs addFrame(const Context& context, const World& world, const Environment& environment) {
  const TileQueue queue = makeTileQueue(context);
  const RasterTargets targets = makeRasterTargets(context, Views::Camera);
  const gpu::Buffer& pyramid = makeDepthPyramid(context);

  const Culled seen = addInstanceCulling(context, Views::Camera);
  addMeshletCulling(context, seen, Phase::Early, pyramid);
  addRaster(context, seen, Phase::Early, targets, queue);
  if (context.options.settings.culling) {
    addDepthPyramid(context, targets.bindings(), pyramid);
    addMeshletCulling(context, seen, Phase::Late, pyramid);
    addRaster(context, seen, Phase::Late, targets, queue);
  }
  const GBuffer gbuffer = addResolve(context, seen, targets);
  if (context.options.view != DebugView::Final) return {seen.state, gbuffer, &addBufferView(context, gbuffer)};

  const gpu::Texture& shadowMaps = addShadows(context, queue, pyramid);
  const gpu::Texture& lit = addLight(context, gbuffer, shadowMaps, bakeProbes(context, world));
  const gpu::Binding blended = addTaa(context, gbuffer, lit);
  return {seen.state, gbuffer, &addTonemap(context, blended, environment.tonemapMode), &lit, &shadowMaps};
}

}  // namespace sylva::render
