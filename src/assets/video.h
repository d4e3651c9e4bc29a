#pragma once

#include <sys/types.h>

#include <string>

#include "assets/files.h"
#include "core/image.h"

namespace sylva {

/// Writes H.264 in an `.mp4`, through the `ffmpeg` on the PATH. Nothing is under the file's name until `finish`.
class VideoWriter {
 public:
  /// Each side must be even.
  VideoWriter(const std::string& path, ivec2 size, double framesPerSecond);
  VideoWriter(const VideoWriter&) = delete;
  VideoWriter& operator=(const VideoWriter&) = delete;
  ~VideoWriter();

  void add(const Image<Rgba8>& frame);
  /// Ends the film, and gives it the name `path`, in the same folder.
  void finish(const std::string& path);
  /// Ends it, and keeps nothing.
  void close();

 private:
  std::string path_;
  Draft draft_;
  int input_ = -1;
  pid_t ffmpeg_ = 0;
};

/// Throws now what a `VideoWriter` for `path` would later, by writing a frame that is not kept.
void checkVideoWriter(const std::string& path, ivec2 size);

}  // namespace sylva
