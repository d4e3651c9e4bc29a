#pragma once

#include <functional>
#include <span>
#include <string>
#include <string_view>

#include "json/json.h"
#include "world/scene.h"

namespace sylva {

/// The newest layout of a scene file, which it states as `version`.
inline constexpr int kSceneFormatVersion = 1;

struct FoundTree {
  TreeOptions options;
  /// Its file holds a finished tree.
  bool stored = false;
};

/// Gives what a species' `tree` names. Every path that it takes or gives starts from the working folder.
using TreeFinder = std::function<FoundTree(const std::string& tree)>;

/// The JSON pointers at which a scene names a file or a folder.
std::vector<std::string> keysOfFiles(const Json& document);

/// Reads a scene file's text, then each of `settings`, a `PATH=VALUE` of `--set`, and checks the result. Errors and
/// warnings begin with `source`, the file's path.
Scene readSceneJson(std::string_view text, std::string_view source, std::span<const std::string> settings,
                    const TreeFinder& findTree, Warnings& warnings);

/// Every setting, with each species' whole options. Paths are as the scene has them.
Json writeSceneJson(Scene scene);

/// For editors.
Json sceneSchema();

}  // namespace sylva
