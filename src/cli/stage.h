#pragma once

#include "cli/arguments.h"
#include "render/renderer.h"
#include "world/scene.h"

namespace sylva {

inline constexpr double kFramesPerSecond = 30;

/// A scene as the command line gives it, checked. This is quick, and needs no GPU.
struct Request {
  Scene scene;
  Viewpoint shot;
  RenderOptions options;
};

Request readRequest(const RenderArguments& arguments);

/// A request's world, on the best device, ready to draw. With SYLVA_VALIDATE set, Vulkan's validation layer watches.
class Stage {
 public:
  explicit Stage(const Request& request);

  /// The shot, or the camera that the arguments give, or their flight at `time`.
  [[nodiscard]] Camera cameraAt(const RenderArguments& arguments, float time) const;

  /// Throws what the validation layer has reported, if anything.
  void checkValidation();

  [[nodiscard]] const gpu::Device& device() const { return device_; }
  [[nodiscard]] const World& world() const { return world_; }
  Renderer& renderer() { return renderer_; }

 private:
  const Request& request_;
  gpu::Device device_;
  World world_;
  Renderer renderer_;
};

}  // namespace sylva
