#include "render/sky/daylight.h"

#include "render/halves.h"
#include "world/ground.h"

namespace sylva::render {
namespace {

gpu::TextureInfo panoramaOf(ivec2 size, int levels = 1) {
  const gpu::Shape shape = levels > 1 ? gpu::Shape::Volume : gpu::Shape::Flat;
  return {VK_FORMAT_R16G16B16A16_SFLOAT, size, gpu::Writer::Upload, gpu::Sampling::Tiled, shape, levels};
}

/// What sends light back up where there are no probes: the far woods, or else grass.
vec3 openGroundAlbedo(const World& world) {
  return world.distantTreeCount > 0 ? 2.0F * shading::kDistantWood : lookOfLayer(world, 0).meanAlbedo;
}

}  // namespace

Daylight::Daylight(gpu::FrameGraph& owner, const World& world, const Sky& sky)
    : groundAlbedo_(openGroundAlbedo(world)),
      block_(owner.buffer("daylight", sizeof data_)),
      sky_(owner.texture("sky", panoramaOf({sky.radiance.width, sky.radiance.height}))),
      softSky_(owner.texture("softSky", panoramaOf({sky.soft.width, sky.soft.height}))),
      glossySky_(owner.texture("glossySky", panoramaOf(kGlossySkySize, kGlossySkyLevels))) {
  update(sky);
}

void Daylight::update(const Sky& sky) {
  data_ = {sky.toSun, sky.sunIrradiance, sky.sunRadius, sky.turn, lightInTheOpen(sky, groundAlbedo_), sky.clouds};
  soft_ = sky.soft;
  block_.upload(std::as_bytes(std::span(&data_, 1)));
  sky_.upload(halvesOf(sky.radiance.pixels));
  softSky_.upload(halvesOf(soft_.pixels));
  glossySky_.upload(halvesOf(prefilterSky(sky, groundAlbedo_)));
}

}  // namespace sylva::render
