#include "assets/video.h"

#include <spawn.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <span>
#include <system_error>
#include <utility>

#include "core/error.h"

namespace sylva {
namespace {

std::vector<std::string> commandFor(const std::string& file, ivec2 size, double framesPerSecond) {
  // clang-format off
  return {"ffmpeg", "-loglevel", "error",
          "-f", "rawvideo", "-pixel_format", "rgba", "-video_size", fmt::format("{}x{}", size.x, size.y),
          "-framerate", fmt::format("{}", framesPerSecond), "-i", "pipe:0",
          // Left alone, it would convert with BT.601, which players of HD do not expect.
          "-vf", "scale=out_color_matrix=bt709:out_range=tv:flags=accurate_rnd+bitexact,format=yuv420p",
          "-colorspace", "bt709", "-color_primaries", "bt709", "-color_trc", "iec61966-2-1", "-color_range", "tv",
          "-c:v", "libx264", "-crf", "16", "-movflags", "+faststart", "-fflags", "+bitexact",
          "-f", "mp4", "file:" + file};
  // clang-format on
}

/// Starts a program that reads `input`. It has a process group of its own, so that Ctrl-C reaches only us.
int spawn(pid_t& process, std::vector<std::string> words, int input) {
  std::vector<char*> pointers(words.size() + 1);
  for (size_t i = 0; i < words.size(); ++i) pointers[i] = words[i].data();
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_adddup2(&actions, input, STDIN_FILENO);
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP);
  const int failure = posix_spawnp(&process, pointers[0], &actions, &attributes, pointers.data(), environ);
  posix_spawnattr_destroy(&attributes);
  posix_spawn_file_actions_destroy(&actions);
  return failure;
}

bool endsWell(pid_t process) {
  int status = 0;
  while (waitpid(process, &status, 0) < 0) {
    if (errno != EINTR) return false;
  }
  return WIFEXITED(status) && WEXITSTATUS(status) == 0;
}

Error ffmpegFailure(const std::string& path) {
  return Error("{}: ffmpeg failed; it needs libx264 and room on the disk, or write numbered .png files instead", path);
}

}  // namespace

VideoWriter::VideoWriter(const std::string& path, ivec2 size, double framesPerSecond) : path_(path), draft_(path) {
  // Unlike a pipe, a socket can be written to after its reader has died, with no signal.
  std::array<int, 2> ends{};
  if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) != 0) {
    throw Error("{}: cannot start ffmpeg: {}", path, std::generic_category().message(errno));
  }
  const int failure = spawn(ffmpeg_, commandFor(draft_.path(), size, framesPerSecond), ends[1]);
  ::close(ends[1]);
  input_ = ends[0];
  if (failure == 0) return;
  ::close(input_);
  throw Error(
      "{}: cannot start ffmpeg ({}); install it (on Debian and Ubuntu: apt install ffmpeg), or write numbered "
      ".png files instead",
      path, std::generic_category().message(failure));
}

VideoWriter::~VideoWriter() {
  if (input_ < 0) return;
  kill(ffmpeg_, SIGKILL);
  ::close(input_);
  endsWell(ffmpeg_);
}

void VideoWriter::add(const Image<Rgba8>& frame) {
  for (std::span bytes = std::as_bytes(std::span(frame.pixels)); !bytes.empty();) {
    const ssize_t sent = send(input_, bytes.data(), bytes.size(), MSG_NOSIGNAL);
    if (sent < 0 && errno != EINTR) throw ffmpegFailure(path_);
    if (sent > 0) bytes = bytes.subspan(sent);
  }
}

void VideoWriter::close() {
  ::close(std::exchange(input_, -1));
  if (!endsWell(ffmpeg_)) throw ffmpegFailure(path_);
}

void VideoWriter::finish(const std::string& path) {
  close();
  draft_.publishAs(path);
}

void checkVideoWriter(const std::string& path, ivec2 size) {
  if (const ivec2 even = size + size % 2; even != size) {
    throw Error("{}: an .mp4 needs an even width and height; use --size {}x{}", path, even.x, even.y);
  }
  VideoWriter writer(path, ivec2(16), 30);
  writer.add({16, 16});
  writer.close();
}

}  // namespace sylva
