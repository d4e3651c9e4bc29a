#pragma once

#include <functional>

#include "cli/stage.h"

namespace sylva {

/// One picture, as the output's format needs it. The other member is empty.
struct Frame {
  Image<Rgba8> picture;
  Image<vec3> radiance;
};

/// Where `sylva render` puts its still or its film.
class Output {
 public:
  /// Throws for whatever would stop the writing, so make it before the slow work.
  Output(const RenderArguments& arguments, const Request& request);

  [[nodiscard]] bool wantsRadiance() const { return extension_ == ".exr"; }

  /// Calls `draw` with each frame's time in seconds. An interrupted film keeps its whole frames, and throws an Error
  /// that says how to go on.
  void write(const std::function<Frame(double)>& draw) const;

 private:
  [[nodiscard]] std::string encode(const Frame& frame) const;
  /// `fly.png` with "-0012" becomes `fly-0012.png`.
  [[nodiscard]] std::string pathWith(std::string_view suffix) const;
  [[nodiscard]] std::string pathOf(int frame) const;
  void writeFilm(const std::function<Frame(double)>& draw) const;

  const RenderArguments& arguments_;
  std::string extension_;
  FrameRange frames_;
};

}  // namespace sylva
