#include "cli/render_command.h"

#include "cli/output.h"
#include "cli/progress_bar.h"
#include "reference/develop.h"
#include "reference/path_tracer.h"
#include "world/film_exposure.h"
#include "world/portrait.h"

namespace sylva {
namespace {

/// Enough for the meter, which averages the noise away.
constexpr int kMeteredSamples = 2;

void drawMoment(Stage& stage, const RenderArguments& arguments, double seconds, int samples) {
  const auto time = static_cast<float>(seconds);
  Renderer& renderer = stage.renderer();
  if (stage.request().options.view == DebugView::Motion) {
    const auto before = static_cast<float>(seconds - 1 / arguments.framesPerSecond);
    renderer.cut();
    renderer.draw(stage.cameraAt(arguments, before), before);
    renderer.draw(stage.cameraAt(arguments, time), time);
  } else {
    const vec3 cameFrom = stage.cameraAt(arguments, time - kFadeSeconds).position;
    renderer.settle(stage.cameraAt(arguments, time), time, samples, cameFrom);
  }
  stage.checkValidation();
}

void drawFrames(const RenderArguments& arguments, Request request, const Output& output) {
  RenderSettings& settings = request.options.settings;
  // The spatial modes enlarge displayed values, and not light.
  if (output.wantsRadiance() && request.options.blendedSize() != request.options.size) settings.scale = 1;
  Stage stage(std::move(request));
  Renderer& renderer = stage.renderer();
  const ivec2 size = stage.request().options.size;
  fmt::print(stderr, "Drawing {} trees at {}x{} on {}\n", stage.world().treeCount, size.x, size.y,
             stage.device().adapter().name);

  const Response& response = stage.request().scene.environment.response;
  const auto meter = [&](double seconds) {
    renderer.holdExposure({});
    drawMoment(stage, arguments, seconds, kMeteredSamples);
    return renderer.meteredStops();
  };
  FilmExposure exposure(meter, response.autoExposureSpeed);
  const bool meters = response.autoExposure && showsRadiance(stage.request().options.view) && !output.wantsRadiance();
  output.write([&](double seconds) {
    if (arguments.flight && meters) renderer.holdExposure(exposure.stopsAt(seconds));
    drawMoment(stage, arguments, seconds, arguments.samples.value_or(stage.request().samplesOn(stage.device())));
    return output.wantsRadiance() ? Frame{.radiance = renderer.radiance()} : Frame{renderer.picture()};
  });
}

void traceFrames(const RenderArguments& arguments, const Request& request, const Output& output) {
  const World world = request.loadWorld();
  const Environment& environment = request.scene.environment;
  std::vector<vec3> eyes{request.cameraAt(arguments, world, 0).position};
  for (size_t i = 0; arguments.flight && i < request.scene.flight.keys.size(); ++i) {
    eyes.push_back(request.scene.flight.keys[i].view.position);
  }
  const reference::TracedWorld traced(world, eyes);
  const auto trace = [&](double seconds, ivec2 size, int paths, const std::function<void(float)>& progress) {
    const auto time = static_cast<float>(seconds);
    reference::TracedPicture picture = tracePicture(
        world, traced, environment, {request.cameraAt(arguments, world, time), size, paths, time, progress});
    return std::move(request.options.view == DebugView::Indirect ? picture.indirect : picture.radiance);
  };
  const ivec2 size = request.options.size;
  const int paths = arguments.samples.value_or(reference::kUsualPaths);
  const auto meter = [&](double seconds) {
    return reference::meter(trace(seconds, glm::max(size / 8, 1), paths, {}), environment.response);
  };
  FilmExposure exposure(meter, environment.response.autoExposureSpeed);
  output.write([&](double seconds) {
    Image<vec3> light =
        trace(seconds, size, paths, arguments.flight ? std::function<void(float)>() : ProgressBar("Tracing"));
    if (output.wantsRadiance()) return Frame{.radiance = std::move(light)};
    const float stops = arguments.flight ? exposure.stopsAt(seconds) : reference::meter(light, environment.response);
    const Camera camera = request.cameraAt(arguments, world, static_cast<float>(seconds));
    return Frame{reference::develop(light, environment.response, world.grade, camera, stops)};
  });
}

}  // namespace

void runRender(const RenderArguments& arguments) {
  const Request request = readRequest(arguments);
  const Output output(arguments, request);
  const DebugView view = request.options.view;
  if ((arguments.reference || output.wantsRadiance()) && view != DebugView::Final && view != DebugView::Indirect) {
    throw Error("--view {}: {} holds only light; use the view final or indirect", arguments.view,
                arguments.reference ? "the reference" : "an .exr");
  }
  if (arguments.reference) return traceFrames(arguments, request, output);
  drawFrames(arguments, request, output);
}

Image<Rgba8> renderPortrait(const TreeOptions& options, ivec2 size, const std::string& source) {
  Request request{portraitScene(options, static_cast<float>(size.x) / static_cast<float>(size.y), source)};
  request.shot = request.scene.camera;
  request.options = {size, request.scene.render};
  Stage stage(std::move(request));
  drawMoment(stage, {}, 0, stage.request().samplesOn(stage.device()));
  return stage.renderer().picture();
}

}  // namespace sylva
