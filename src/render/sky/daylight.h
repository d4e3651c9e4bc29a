#pragma once

#include "gpu/graph.h"
#include "render/layout.h"
#include "world/sky.h"
#include "world/world.h"

namespace sylva::render {

/// The sun and the sky, on the device.
class Daylight {
 public:
  /// The resources belong to `owner`.
  Daylight(gpu::FrameGraph& owner, const World& world, const Sky& sky);

  /// For a sky of the same size. It waits for the device.
  void update(const Sky& sky);

  /// `daylight`, and what `sky.glsl` reads.
  [[nodiscard]] gpu::Bindings bindings() const { return {block_, sky_, softSky_, glossySky_}; }
  [[nodiscard]] const shading::DaylightData& data() const { return data_; }
  [[nodiscard]] const Image<vec3>& softSky() const { return soft_; }

 private:
  vec3 groundAlbedo_;
  shading::DaylightData data_{};
  Image<vec3> soft_;
  gpu::Buffer& block_;
  gpu::Texture& sky_;
  gpu::Texture& softSky_;
  gpu::Texture& glossySky_;
};

}  // namespace sylva::render
