#include "render/frame.h"

#include "render/air/air.h"
#include "render/cover/cover.h"
#include "render/display/display.h"
#include "render/leaves/leaves.h"
#include "render/lens/lens.h"
#include "render/light/light.h"
#include "render/occlusion/occlusion.h"
#include "render/shadow/shadow.h"
#include "render/taa/taa.h"
#include "render/water/water.h"

namespace sylva::render {

FrameOutputs addFrame(const Context& context, const gpu::Bindings& probes, const World& world,
                      const Environment& environment) {
  const TileQueue queue = makeTileQueue(context);
  const RasterTargets targets = makeRasterTargets(context, Views::Camera);
  const gpu::Buffer& pyramid = makeDepthPyramid(context);

  addSowing(context, world);
  addRealLeaves(context);
  const Culled seen = addInstanceCulling(context, Views::Camera);
  addMeshletCulling(context, seen, Phase::Early, pyramid);
  addRaster(context, seen, Phase::Early, targets, queue);
  if (context.options.settings.culling) {
    addDepthPyramid(context, targets.bindings(), pyramid);
    addMeshletCulling(context, seen, Phase::Late, pyramid);
    addRaster(context, seen, Phase::Late, targets, queue);
  }
  const GBuffer gbuffer = addResolve(context, seen, targets);
  if (!needsLight(context.options.view))
    return {seen.state, seen.candidates, gbuffer, &addBufferView(context, gbuffer)};

  const Shadows shadows = addShadows(context, queue, pyramid);
  const bool final = context.options.view == DebugView::Final;
  const bool volumetric = environment.volumetricFog.enabled && final;
  gpu::Bindings made = gbuffer.bindings + probes + gpu::Bindings{*shadows.maps, addOcclusion(context, gbuffer)};
  made.emplace_back(addShadowFilter(context, made));
  made = made + addSoftLight(context, made);
  made.emplace_back(addAir(context, made, volumetric));
  const gpu::Texture& lit = addLight(context, made);
  made.emplace_back(lit);
  if (final) addLookThrough(context, made + addWater(context, made, queue), volumetric);

  const Response& response = environment.response;
  const gpu::Buffer& meter = context.graph.buffer("meter", sizeof(float));
  const bool blurs = context.options.depthOfField && final;
  const gpu::Binding blended = addTaa(context, gbuffer, blurs ? addDepthOfField(context, gbuffer, lit) : lit, meter);
  addMetering(context, blended, meter);
  const bool glows = response.glow.enabled && final;
  const gpu::Texture* glow = glows ? &addGlow(context, blended, meter, response.glow.quality) : nullptr;
  const gpu::Texture& toned = addTonemap(context, blended, meter, addLocalLight(context, blended, meter), glow,
                                         world.lensDirt, response.glow.mapStrength);
  const gpu::Texture& picture = addFinish(context, toned, world.grade);
  return {seen.state,   seen.candidates,   gbuffer, &picture,        &lit,
          shadows.maps, shadows.cullState, &meter,  blended.textures};
}

}  // namespace sylva::render
