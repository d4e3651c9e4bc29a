#pragma once

#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "assets/forest_export.h"
#include "world/settings.h"

namespace sylva {

inline constexpr std::array<std::string_view, 5> kPageTopics{"settings", "tree-schema", "scene-schema", "man",
                                                             "completion"};

struct ListArguments {
  /// Empty for presets, scenes, shots and GPUs together; otherwise one of those words, or one of `kPageTopics`.
  std::string topic;
  /// The text of a topic that describes the command line itself.
  std::string page;
};

struct InitArguments {
  std::string output;
};

struct TreeArguments {
  /// Presets' names or files.
  std::vector<std::string> inputs;
  /// It has each of {name}, {seed} and {lod} that takes more than one value.
  std::string output;
  /// Empty for each tree's own.
  std::vector<double> seeds;
  std::optional<double> scale;
  bool production = false;
  std::optional<TreeStyle> style;
  std::optional<Season> season;
  /// From the working folder. An empty one goes back to the painted picture.
  std::optional<std::string> leafImage;
  std::optional<std::string> barkFolder;
  /// Each `PATH=VALUE` of `--set`, in order.
  std::vector<std::string> settings;
  /// Of a picture.
  ivec2 size{1024, 1024};
  ExportSettings model;
  bool fileForEachLevel = false;
  /// With none, textures are shared if several files are written.
  std::optional<bool> sharedTextures;
};

struct ExportArguments {
  std::string scene = "valley";
  std::string output;
  std::vector<std::string> settings;
  ForestSettings forest;
};

/// Frames from `first` up to, but not including, `end`. It is never empty.
struct FrameRange {
  int first = 0;
  int end = 0;
};

struct RenderArguments {
  /// A built-in scene's name or a file.
  std::string scene = "valley";
  /// Empty for the scene's own camera.
  std::string shot;
  /// Empty only in a benchmark.
  std::string output;
  /// Each side is from 1 to `kMaxPictureSide`.
  std::optional<ivec2> size;
  std::optional<Quality> quality;
  /// Only its position and target are given, and they differ.
  std::optional<Camera> camera;
  /// In seconds.
  double time = 0;
  /// As typed; empty for the finished picture.
  std::string view;
  std::optional<int> samples;
  bool reference = false;
  /// Each `PATH=VALUE` of `--set`, in order.
  std::vector<std::string> settings;
  bool flight = false;
  double framesPerSecond = 30;
  std::optional<FrameRange> frames;
};

struct ViewArguments {
  /// A preset, a built-in scene or a file; it may be empty.
  std::string subject;
  std::string shot;
  std::optional<Quality> quality;
  /// The window's.
  std::optional<ivec2> size;
};

/// Only `scene`, `quality` and `settings` are given.
struct BakeArguments {
  RenderArguments render;
};

struct BenchArguments {
  /// "trees", "sketch", "export", "bakes", "levels", "light", "scaling", or a scene.
  std::string target = "valley";
  /// The preset of "levels", "sketch" or "export", or the scene of "light" or "scaling"; it may be empty. A scene is
  /// also in `render.scene`.
  std::string subject;
  bool json = false;
  RenderArguments render;
  std::optional<int> frames;

  [[nodiscard]] bool comparesPictures() const { return target == "light" || target == "scaling"; }
};

/// Nothing is left to do: the help, the version or a usage error has been printed.
struct Finished {
  int exitCode = 0;
};

using Arguments = std::variant<Finished, ListArguments, InitArguments, TreeArguments, ExportArguments, RenderArguments,
                               ViewArguments, BakeArguments, BenchArguments>;

inline constexpr ivec2 kUsualSize{1920, 1080};
inline constexpr int kMaxPictureSide = 8192;
inline constexpr int kExitFailure = 1;
inline constexpr int kExitUsage = 2;

Arguments parseArguments(int argc, const char* const* argv);

}  // namespace sylva
