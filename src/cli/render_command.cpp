#include "cli/render_command.h"

#include <cmath>

#include "assets/files.h"
#include "cli/stage.h"
#include "formats/png.h"
#include "world/cameras.h"
#include "world/portrait.h"

namespace sylva {
namespace {

/// A CPU takes seconds over each sample, so by default it takes few.
int samplesOf(const RenderArguments& arguments, const Request& request, const Stage& stage) {
  constexpr int kMostOnCpu = 8;
  const int usual = tierOf(request.options.settings.quality).samples;
  const bool onCpu = stage.device().adapter().isCpu();
  return arguments.samples.value_or(onCpu ? std::min(usual, kMostOnCpu) : usual);
}

Image<Rgba8> drawMoment(Stage& stage, const Request& request, const RenderArguments& arguments, double seconds) {
  const auto time = static_cast<float>(seconds);
  Renderer& renderer = stage.renderer();
  Image<Rgba8> picture;
  if (request.options.view == DebugView::Motion) {
    const auto before = static_cast<float>(seconds - 1 / kFramesPerSecond);
    renderer.cut();
    renderer.draw(stage.cameraAt(arguments, before), before);
    renderer.draw(stage.cameraAt(arguments, time), time);
    picture = renderer.picture();
  } else {
    const vec3 cameFrom = stage.cameraAt(arguments, time - kFadeSeconds).position;
    picture = renderer.still(stage.cameraAt(arguments, time), time, samplesOf(arguments, request, stage), cameFrom);
  }
  stage.checkValidation();
  return picture;
}

FrameRange framesOf(const RenderArguments& arguments, const Scene& scene) {
  const int count = static_cast<int>(std::ceil(flightDuration(scene) * kFramesPerSecond));
  const FrameRange range = arguments.frames.value_or(FrameRange{0, count});
  if (range.first >= count) throw Error("--frames: the flight has {} frames; start below that", count);
  return {range.first, std::min(range.end, count)};
}

/// `fly.png` becomes `fly-0012.png`.
std::string framePath(const std::string& output, int frame) {
  const size_t dot = output.rfind('.');
  return fmt::format("{}-{:04}{}", output.substr(0, dot), frame, output.substr(dot));
}

}  // namespace

void runRender(const RenderArguments& arguments) {
  if (extensionOf(arguments.output) != ".png") throw Error("{}: a picture's name must end in .png", arguments.output);
  const Request request = readRequest(arguments);
  const FrameRange frames = arguments.flight ? framesOf(arguments, request.scene) : FrameRange{0, 1};
  const auto pathOf = [&](int frame) {
    return arguments.flight ? framePath(arguments.output, frame) : arguments.output;
  };
  checkWritable(pathOf(frames.first));

  Stage stage(request);
  fmt::print(stderr, "Drawing {} trees at {}x{} on {}\n", stage.world().treeCount, arguments.size.x, arguments.size.y,
             stage.device().adapter().name);
  for (int frame = frames.first; frame < frames.end; ++frame) {
    const Image<Rgba8> picture = drawMoment(stage, request, arguments, arguments.time + frame / kFramesPerSecond);
    writeFile(pathOf(frame), encodePng(picture, PngChannels::Rgb));
    fmt::print("{}\n", pathOf(frame));
  }
}

Image<Rgba8> renderPortrait(const TreeOptions& options, ivec2 size, const std::string& source) {
  Request request{portraitScene(options, static_cast<float>(size.x) / static_cast<float>(size.y), source)};
  request.shot = request.scene.camera;
  request.options = {size, request.scene.render};
  Stage stage(request);
  return drawMoment(stage, request, {}, 0);
}

}  // namespace sylva
