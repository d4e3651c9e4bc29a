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

  [[nodiscard]] World loadWorld() const;
  /// The shot, or the camera that the arguments give, or their flight at `time`.
  [[nodiscard]] Camera cameraAt(const RenderArguments& arguments, const World& world, float time) const;
  /// The frames that a still is made from, unless the user says.
  [[nodiscard]] int samplesOn(const gpu::Device& device) const;
};

Request readRequest(const RenderArguments& arguments);

/// The best device. With SYLVA_VALIDATE set, Vulkan's validation layer watches it.
gpu::Device openDevice();

/// Throws what the validation layer has reported, if anything.
void checkValidation(gpu::Device& device);

/// Keeps probes in the cache.
std::string cachedProbes(std::span<const std::string_view> inputs, const std::function<std::string()>& bake);

/// A request's world, on the best device, ready to draw.
class Stage {
 public:
  explicit Stage(const Request& request, const ProbeStore& store = cachedProbes);

  [[nodiscard]] Camera cameraAt(const RenderArguments& arguments, float time) const {
    return request_.cameraAt(arguments, world_, time);
  }

  void checkValidation() { sylva::checkValidation(device_); }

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
