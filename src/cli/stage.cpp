#include "cli/stage.h"

#include <fmt/format.h>

#include <algorithm>
#include <cstdlib>

#include "assets/scene_loader.h"
#include "cli/warnings.h"
#include "world/shots.h"

namespace sylva {
namespace {

DebugView viewNamed(const std::string& name) {
  if (name.empty()) return DebugView::Final;
  const auto* found = std::ranges::find(kDebugViewNames, name);
  if (found == kDebugViewNames.end())
    throw Error("--view: no view \"{}\"; {}", name, suggestName(name, kDebugViewNames));
  return static_cast<DebugView>(found - kDebugViewNames.begin());
}

bool blursAnything(const RenderArguments& arguments, const Request& request) {
  if (!arguments.flight) return request.shot.focus.isOn();
  return request.scene.camera.focus.isOn() ||
         std::ranges::any_of(request.scene.flight.keys, [](const FlightKey& key) { return key.view.focus.isOn(); });
}

Request suited(Request request, const gpu::Adapter& adapter) {
  request.suitTo(adapter);
  return request;
}

}  // namespace

void Request::suitTo(const gpu::Adapter& adapter) {
  constexpr ivec2 kSizeOnCpu{960, 540};
  if (adapter.isCpu() && (options.settings.quality == Quality::Auto || !sizeIsGiven)) {
    std::vector<std::string> choices;
    if (options.settings.quality == Quality::Auto) {
      options.settings.quality = Quality::Medium;
      choices.emplace_back("--quality medium");
    }
    if (!sizeIsGiven) {
      options.size = kSizeOnCpu;
      choices.push_back(fmt::format("--size {}x{}", kSizeOnCpu.x, kSizeOnCpu.y));
    }
    fmt::print(stderr, "There is no GPU, so this uses {} to finish soon; give others to change that\n",
               fmt::join(choices, " and "));
  }
  checkPictureFits(adapter, options);
}

World Request::loadWorld() const {
  Warnings warnings;
  World world = sylva::loadWorld(scene, options.tier().textureSize, warnings, printProgress,
                                 options.hasRealLeaves() ? Leaves::Real : Leaves::Cards);
  printWarnings(warnings);
  return world;
}

Camera Request::cameraAt(const RenderArguments& arguments, const World& world, float time) const {
  if (arguments.flight) return flightCamera(scene, world.ground, time);
  Camera camera = cameraOf(shot, world.ground);
  if (arguments.camera) {
    camera.position = arguments.camera->position;
    camera.target = arguments.camera->target;
  }
  return camera;
}

int Request::samplesOn(const gpu::Device& device) const { return samplesOfStill(options, device.adapter()); }

Request readRequest(const RenderArguments& arguments) {
  Warnings warnings;
  Request request{loadScene(arguments.scene, arguments.settings, warnings)};
  printWarnings(warnings);
  request.shot = findShot(request.scene, arguments.shot);
  if (arguments.flight && flightDuration(request.scene) == 0) {
    throw Error("{}: flight.keys: --flight needs at least two keys, and the scene has no flight", arguments.scene);
  }
  request.options = {arguments.size.value_or(kUsualSize), request.scene.render, viewNamed(arguments.view),
                     blursAnything(arguments, request)};
  request.sizeIsGiven = arguments.size.has_value();
  if (arguments.reference) request.scene.scatter.skipLevels = 0;
  if (arguments.quality) request.options.settings.quality = *arguments.quality;
  return request;
}

gpu::DeviceOptions deviceOptions() {
  return {.validate = std::getenv("SYLVA_VALIDATE") != nullptr,
          .asMoltenVk = std::getenv("SYLVA_AS_MOLTENVK") != nullptr};
}

gpu::Device openDevice() { return gpu::Device(deviceOptions()); }

Stage::Stage(Request request, const ProbeStore& store)
    : device_(openDevice()),
      request_(suited(std::move(request), device_.adapter())),
      world_(request_.loadWorld()),
      renderer_(device_, world_, request_.scene.environment, request_.options, store) {}

void checkValidation(const std::vector<std::string>& messages) {
  if (!messages.empty()) throw Error("{} validation messages, the first: {}", messages.size(), messages.front());
}

}  // namespace sylva
