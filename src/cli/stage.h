#pragma once

#include "assets/cache.h"
#include "cli/arguments.h"
#include "render/renderer.h"
#include "world/scene.h"

namespace sylva {

/// A scene as the command line gives it, checked. This is quick, and needs no GPU.
struct Request {
  Scene scene;
  Viewpoint shot;
  RenderOptions options;
  bool sizeIsGiven = true;

  /// Gives a device with no GPU a tier and a size that finish soon, where none was asked for, and says so. Throws if
  /// the device cannot hold the picture.
  void suitTo(const gpu::Adapter& adapter);
  [[nodiscard]] World loadWorld() const;
  /// The shot, or the camera that the arguments give, or their flight at `time`.
  [[nodiscard]] Camera cameraAt(const RenderArguments& arguments, const World& world, float time) const;
  /// How many frames a still is made from, unless the user says.
  [[nodiscard]] int samplesOn(const gpu::Device& device) const;
};

Request readRequest(const RenderArguments& arguments);

/// What SYLVA_VALIDATE and SYLVA_AS_MOLTENVK ask for.
gpu::DeviceOptions deviceOptions();

/// The best device, with those options.
gpu::Device openDevice();

/// Throws what the validation layer has reported, if anything.
void checkValidation(const std::vector<std::string>& messages);
inline void checkValidation(gpu::Device& device) { checkValidation(device.takeValidationMessages()); }

/// A request's world, on the best device, ready to draw.
class Stage {
 public:
  explicit Stage(Request request, const ProbeStore& store = cachedProbes);

  [[nodiscard]] Camera cameraAt(const RenderArguments& arguments, float time) const {
    return request_.cameraAt(arguments, world_, time);
  }

  void checkValidation() { sylva::checkValidation(device_); }

  [[nodiscard]] const gpu::Device& device() const { return device_; }
  /// As it was suited to the device.
  [[nodiscard]] const Request& request() const { return request_; }
  [[nodiscard]] const World& world() const { return world_; }
  Renderer& renderer() { return renderer_; }

 private:
  gpu::Device device_;
  Request request_;
  World world_;
  Renderer renderer_;
};

}  // namespace sylva
