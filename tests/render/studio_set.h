#pragma once

#include "render/renderer.h"
#include "support/plain_world.h"
#include "support/validated_device.h"

namespace sylva::test {

/// Draws a plain world 64 pixels square, so a metre is 32 pixels at a depth of 1 m.
class StudioSet : public ValidatedDevice, protected PlainWorld {
 protected:
  StudioSet() {
    options.settings.quality = Quality::Low;
    options.settings.scale = 1;
    options.view = DebugView::Albedo;
  }

  Renderer& build(const ProbeStore& store = {}) {
    renderer.reset();
    renderer = std::make_unique<Renderer>(*device, world, environment, options, store);
    return *renderer;
  }

  Renderer& drawOnce() {
    build().draw(camera, 0);
    return *renderer;
  }

  Image<vec3> stillRadiance(int samples = 4) {
    renderer->still(camera, 0, samples);
    return renderer->radiance();
  }

  RenderOptions options{{64, 64}};
  std::unique_ptr<Renderer> renderer;
};

class EachRasterizer : public StudioSet, public testing::WithParamInterface<Rasterizer> {
 protected:
  EachRasterizer() { options.settings.rasterizer = GetParam(); }
};

/// The pixels at which `isRight(x, y, value)` is false.
template <typename Pixel, typename Check>
int wrongPixels(const Image<Pixel>& image, Check isRight) {
  int wrong = 0;
  for (int y = 0; y < image.height; ++y) {
    for (int x = 0; x < image.width; ++x) wrong += !isRight(x, y, image.at(x, y));
  }
  return wrong;
}

}  // namespace sylva::test
