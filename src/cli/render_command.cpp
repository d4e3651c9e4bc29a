#include "cli/render_command.h"

#include <cmath>

#include "assets/files.h"
#include "cli/progress_bar.h"
#include "cli/stage.h"
#include "formats/png.h"
#include "formats/radiance_picture.h"
#include "reference/path_tracer.h"
#include "world/cameras.h"
#include "world/portrait.h"

namespace sylva {
namespace {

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
    const int samples = arguments.samples.value_or(request.samplesOn(stage.device()));
    picture = renderer.still(stage.cameraAt(arguments, time), time, samples, cameFrom);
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

bool wantsRadiance(const RenderArguments& arguments) { return extensionOf(arguments.output) == ".exr"; }

/// Calls `draw(seconds)` for each frame, and writes the bytes that it returns.
class FrameWriter {
 public:
  FrameWriter(const RenderArguments& arguments, const Scene& scene)
      : arguments_(arguments), frames_(arguments.flight ? framesOf(arguments, scene) : FrameRange{0, 1}) {
    checkWritable(pathOf(frames_.first));
  }

  void write(const std::function<std::string(double)>& draw) const {
    for (int frame = frames_.first; frame < frames_.end; ++frame) {
      writeFile(pathOf(frame), draw(arguments_.time + frame / kFramesPerSecond));
      fmt::print("{}\n", pathOf(frame));
    }
  }

 private:
  [[nodiscard]] std::string pathOf(int frame) const {
    return arguments_.flight ? framePath(arguments_.output, frame) : arguments_.output;
  }

  const RenderArguments& arguments_;
  FrameRange frames_;
};

void drawFrames(const RenderArguments& arguments, const Request& request, const FrameWriter& writer) {
  Stage stage(request);
  fmt::print(stderr, "Drawing {} trees at {}x{} on {}\n", stage.world().treeCount, arguments.size.x, arguments.size.y,
             stage.device().adapter().name);
  writer.write([&](double seconds) {
    const Image<Rgba8> picture = drawMoment(stage, request, arguments, seconds);
    return wantsRadiance(arguments) ? encodeExr(stage.renderer().radiance()) : encodePng(picture, PngChannels::Rgb);
  });
}

void traceFrames(const RenderArguments& arguments, const Request& request, const FrameWriter& writer) {
  const World world = request.loadWorld();
  const Environment& environment = request.scene.environment;
  const reference::TracedWorld traced(world);
  writer.write([&](double seconds) {
    const auto time = static_cast<float>(seconds);
    const reference::Take take{request.cameraAt(arguments, world, time), arguments.size,
                               arguments.samples.value_or(reference::kUsualPaths), time, ProgressBar("Tracing")};
    const reference::TracedPicture picture = tracePicture(world, traced, environment, take);
    const Image<vec3>& light = request.options.view == DebugView::Indirect ? picture.indirect : picture.radiance;
    if (wantsRadiance(arguments)) return encodeExr(light);
    return encodePng(reference::develop(light, environment, take.camera), PngChannels::Rgb);
  });
}

}  // namespace

void runRender(const RenderArguments& arguments) {
  if (extensionOf(arguments.output) != ".png" && !wantsRadiance(arguments)) {
    throw Error("{}: a picture's name must end in .png or .exr", arguments.output);
  }
  const Request request = readRequest(arguments);
  const DebugView view = request.options.view;
  if ((arguments.reference || wantsRadiance(arguments)) && view != DebugView::Final && view != DebugView::Indirect) {
    throw Error("--view {}: {} holds only light; use the view final or indirect", arguments.view,
                arguments.reference ? "the reference" : "an .exr");
  }
  (arguments.reference ? traceFrames : drawFrames)(arguments, request, FrameWriter(arguments, request.scene));
}

Image<Rgba8> renderPortrait(const TreeOptions& options, ivec2 size, const std::string& source) {
  Request request{portraitScene(options, static_cast<float>(size.x) / static_cast<float>(size.y), source)};
  request.shot = request.scene.camera;
  request.options = {size, request.scene.render};
  Stage stage(request);
  return drawMoment(stage, request, {}, 0);
}

}  // namespace sylva
