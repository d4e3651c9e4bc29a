#include "cli/output.h"

#include <cmath>
#include <future>

#include "assets/interruption.h"
#include "assets/video.h"
#include "cli/progress_bar.h"
#include "formats/picture.h"
#include "formats/png.h"
#include "formats/radiance_picture.h"
#include "world/shots.h"

namespace sylva {
namespace {

FrameRange framesOf(const RenderArguments& arguments, const Scene& scene) {
  // A key's time is a float, which may lie just past a whole frame.
  const int count = std::max(static_cast<int>(std::ceil(flightDuration(scene) * arguments.framesPerSecond - 1e-3)), 1);
  const FrameRange range = arguments.frames.value_or(FrameRange{0, count});
  if (range.first >= count) throw Error("--frames: the flight has {} frames; start below that", count);
  return {range.first, std::min(range.end, count)};
}

}  // namespace

Output::Output(const RenderArguments& arguments, const Request& request)
    : arguments_(arguments), extension_(extensionOf(arguments.output)) {
  constexpr std::array<std::string_view, 5> kExtensions{".png", ".jpg", ".jpeg", ".exr", ".mp4"};
  const std::string& path = arguments.output;
  if (std::ranges::find(kExtensions, extension_) == kExtensions.end()) {
    throw Error("{}: a picture's name must end in .png, .jpg or .exr, and a film's in one of those or .mp4", path);
  }
  if (extension_ == ".mp4" && !arguments.flight) throw Error("{}: an .mp4 is a film; add --flight", path);
  if (arguments.flight) frames_ = framesOf(arguments, request.scene);
  checkFolderExists(path);
  checkWritable(arguments.flight && extension_ != ".mp4" ? pathOf(frames_.first) : path);
  if (extension_ == ".mp4") checkVideoWriter(path, request.options.size);
}

std::string Output::encode(const Frame& frame) const {
  if (wantsRadiance()) return encodeExr(frame.radiance);
  return extension_ == ".png" ? encodePng(frame.picture, PngChannels::Rgb) : encodeJpeg(frame.picture);
}

std::string Output::pathWith(std::string_view suffix) const {
  return std::string(arguments_.output).insert(arguments_.output.size() - extension_.size(), suffix);
}

std::string Output::pathOf(int frame) const { return pathWith(fmt::format("-{:04}", frame)); }

void Output::write(const std::function<Frame(double)>& draw) const {
  if (arguments_.flight) return writeFilm(draw);
  writeFile(arguments_.output, encode(draw(arguments_.time)));
  fmt::print("{}\n", arguments_.output);
}

void Output::writeFilm(const std::function<Frame(double)>& draw) const {
  deferInterruptions();
  ProgressBar progress("Filming");
  std::unique_ptr<VideoWriter> video;
  const auto keep = [&](const Frame& frame, int number) {
    if (video) return video->add(frame.picture);
    writeFile(pathOf(number), encode(frame));
    fmt::print("{}\n", pathOf(number));
    std::fflush(stdout);
  };
  // Each frame is encoded while the next is drawn.
  std::future<void> keeping;
  int next = frames_.first;
  do {
    Frame frame = draw(arguments_.time + next / arguments_.framesPerSecond);
    if (extension_ == ".mp4" && !video) {
      const ivec2 size(frame.picture.width, frame.picture.height);
      video = std::make_unique<VideoWriter>(arguments_.output, size, arguments_.framesPerSecond);
    }
    if (keeping.valid()) keeping.get();
    keeping = std::async(std::launch::async, keep, std::move(frame), next++);
    progress(static_cast<float>(next - frames_.first) / static_cast<float>(frames_.end - frames_.first));
  } while (next < frames_.end && !wasInterrupted());
  keeping.get();

  if (video) {
    const std::string path =
        next == frames_.end ? arguments_.output : pathWith(fmt::format("-{:04}-{:04}", frames_.first, next));
    video->finish(path);
    fmt::print("{}\n", path);
  }
  if (next < frames_.end) throw Error("the film was stopped; go on with --frames {}:{}", next, frames_.end);
}

}  // namespace sylva
