#pragma once

#include "gpu/graph.h"
#include "render/options.h"
#include "render/scene/drawn_scene.h"

namespace sylva::render {

/// What every pass is built from.
struct Context {
  gpu::FrameGraph& graph;
  const DrawnScene& scene;
  /// Its rasterizer is never `Auto`.
  RenderOptions options;
  /// `frame`, and the bindings of the scene and the daylight.
  gpu::Bindings shared;

  [[nodiscard]] bool usesCompute() const { return options.settings.rasterizer != Rasterizer::Hardware; }

  /// A texture of the drawn size, for compute to write.
  [[nodiscard]] const gpu::Texture& screenTexture(std::string name, VkFormat format,
                                                  gpu::Sampling sampling = gpu::Sampling::Nearest) const {
    return graph.texture(std::move(name), {format, options.drawnSize(), gpu::Writer::Compute, sampling});
  }

  /// Runs a shader once for each pixel that is drawn.
  void addScreenPass(const std::string& name, std::string_view shader, const gpu::Bindings& bindings,
                     gpu::Constants constants = {}) const {
    addPass(name, shader, options.drawnSize(), bindings, std::move(constants));
  }

  void addPass(const std::string& name, std::string_view shader, ivec2 threads, const gpu::Bindings& bindings,
               gpu::Constants constants = {}) const {
    addVolumePass(name, shader, {threads, 1}, bindings, std::move(constants));
  }

  void addVolumePass(const std::string& name, std::string_view shader, const ivec3& threads,
                     const gpu::Bindings& bindings, gpu::Constants constants = {}) const {
    graph.add(name, gpu::Dispatch{shader, shared + bindings, threads, std::move(constants)});
  }
};

/// The views that are culled and rasterized together.
enum class Views { Camera, Shadows, Water };

}  // namespace sylva::render
