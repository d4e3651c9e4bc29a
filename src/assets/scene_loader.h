#pragma once

#include <span>
#include <string>
#include <string_view>

#include "assets/nursery.h"
#include "core/error.h"
#include "formats/scene_json.h"
#include "world/scene.h"
#include "world/world.h"

namespace sylva {

struct BuiltInScene {
  std::string_view name;
  /// The scene's file, comments and all.
  std::string_view text;
};

/// The scenes inside the program. The first is the default.
std::span<const BuiltInScene> builtInScenes();

/// Reads a built-in scene or a scene file, with the tree files that it names. Each of `settings` is a `--set`
/// argument, `PATH=VALUE`, and acts as if the file had said so, except that a path starts from the working folder.
Scene loadScene(const std::string& nameOrPath, std::span<const std::string> settings, Warnings& warnings);

/// As `loadScene`, from the text that a file at `source` has or would have.
Scene readScene(std::string_view text, const std::string& source, std::span<const std::string> settings,
                Warnings& warnings);

/// What a species' `tree` names.
FoundTree findTree(const std::string& presetOrPath, Warnings& warnings);

/// Whether cards get the sprigs that take their place near the camera.
enum class Leaves { Cards, Real };

/// `buildWorld`, with its trees and with textures `textureSize` pixels square, baked or fetched from the cache.
World loadWorld(const Scene& scene, int textureSize, Warnings& warnings, const Progress& progress = {},
                Leaves leaves = Leaves::Cards);

}  // namespace sylva
