#include "cli/stage.h"

#include <algorithm>
#include <cstdlib>

#include "assets/scene_loader.h"
#include "cli/warnings.h"
#include "world/cameras.h"

namespace sylva {
namespace {

DebugView viewNamed(const std::string& name) {
  if (name.empty()) return DebugView::Final;
  const auto* found = std::ranges::find(kDebugViewNames, name);
  if (found == kDebugViewNames.end())
    throw Error("--view: no view \"{}\"; {}", name, suggestName(name, kDebugViewNames));
  return static_cast<DebugView>(found - kDebugViewNames.begin());
}

World worldOf(const Request& request) {
  Warnings warnings;
  World world = loadWorld(request.scene, tierOf(request.options.settings.quality).textureSize, warnings, printProgress);
  printWarnings(warnings);
  return world;
}

}  // namespace

Request readRequest(const RenderArguments& arguments) {
  Warnings warnings;
  Request request{loadScene(arguments.scene, arguments.settings, warnings)};
  printWarnings(warnings);
  request.shot = findShot(request.scene, arguments.shot);
  if (arguments.flight && flightDuration(request.scene) == 0) {
    throw Error("{}: flight.keys: --flight needs at least two keys, and the scene has no flight", arguments.scene);
  }
  request.options = {arguments.size, request.scene.render, viewNamed(arguments.view)};
  if (arguments.quality) request.options.settings.quality = *arguments.quality;
  return request;
}

Stage::Stage(const Request& request)
    : request_(request),
      device_({.validate = std::getenv("SYLVA_VALIDATE") != nullptr}),
      world_(worldOf(request)),
      renderer_(device_, world_, request.scene.environment, request.options) {}

Camera Stage::cameraAt(const RenderArguments& arguments, float time) const {
  if (arguments.flight) return flightCamera(request_.scene, world_.ground, time);
  Camera camera = cameraOf(request_.shot, world_.ground);
  if (arguments.camera) {
    camera.position = arguments.camera->position;
    camera.target = arguments.camera->target;
  }
  return camera;
}

void Stage::checkValidation() {
  const std::vector<std::string> messages = device_.takeValidationMessages();
  if (!messages.empty()) throw Error("{} validation messages, the first: {}", messages.size(), messages.front());
}

}  // namespace sylva
