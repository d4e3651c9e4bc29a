#include "c/sylva.h"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <array>
#include <cstdio>

#include "core/version.h"
#include "json/json.h"
#include "json/tree_json.h"
#include "tree/generator.h"
#include "tree/presets.h"

struct SylvaTree {
  std::vector<sylva::TreeLevel> levels;
  sylva::TrunkCapsule trunk;
  std::string warnings;
};

namespace {

using namespace sylva;

/// It has a fixed size, so that telling of a failure cannot fail.
thread_local std::array<char, 1024> lastError{};

/// What `work` returns; or if it throws, zero.
template <typename Work>
auto guarded(const Work& work) noexcept -> decltype(work()) {
  try {
    return work();
  } catch (const std::exception& failure) {
    std::snprintf(lastError.data(), lastError.size(), "%s", failure.what());
  }
  return {};
}

template <typename Value>
Value& given(Value* pointer, const char* name) {
  if (pointer == nullptr) throw Error("{} is null", name);
  return *pointer;
}

const TreeLevel& levelOf(const SylvaTree* tree, size_t level) {
  const std::vector<TreeLevel>& levels = given(tree, "tree").levels;
  if (level >= levels.size()) throw Error("level is {}, and the tree's last is {}", level, levels.size() - 1);
  return levels[level];
}

template <typename Vector>
const float* floatsOf(const std::vector<Vector>& stream) {
  return stream.empty() ? nullptr : &stream[0].x;
}

}  // namespace

const char* sylva_version() { return kVersion.data(); }  // NOLINT(bugprone-suspicious-stringview-data-usage): a literal

const char* sylva_error() { return lastError.data(); }

const char* sylva_preset_name(size_t index) {
  return guarded([&] {
    static const std::vector<std::string> kNames(presetNames().begin(), presetNames().end());
    return index < kNames.size() ? kNames[index].c_str() : nullptr;
  });
}

SylvaTree* sylva_grow(const char* preset, const char* options_json) {
  return guarded([&] {
    constexpr const char* kSource = "options_json";
    Warnings warnings;
    TreeOptions options = preset == nullptr ? TreeOptions() : presetOptions(preset);
    if (options_json != nullptr) overlayTreeJson(options, parseJson(options_json, kSource), kSource, warnings);
    TreeGenerator generator;
    generator.grow(options, kSource, warnings);
    auto details = kEzTreeDetails;
    for (MeshDetail& detail : details) detail.pivots = true;
    return new SylvaTree{
        options.style == TreeStyle::LowPoly ? generator.lowPolyLevels() : generator.meshLevels(details),
        generator.trunk(), fmt::to_string(fmt::join(warnings, "\n"))};
  });
}

void sylva_free(SylvaTree* tree) { delete tree; }

const char* sylva_warnings(const SylvaTree* tree) {
  return guarded([&] { return given(tree, "tree").warnings.c_str(); });
}

size_t sylva_level_count(const SylvaTree* tree) {
  return guarded([&] { return given(tree, "tree").levels.size(); });
}

int sylva_mesh(const SylvaTree* tree, size_t level, int part, SylvaMesh* mesh) {
  return guarded([&] {
    const TreeLevel& meshes = levelOf(tree, level);
    if (part < SYLVA_BARK || part > SYLVA_TRELLIS)
      throw Error("part is {}; use SYLVA_BARK, SYLVA_LEAVES or SYLVA_TRELLIS", part);
    const Mesh& own = *std::array{&meshes.bark, &meshes.leaves, &meshes.trellis}[part];
    given(mesh, "mesh") = {
        own.positions.size(),    own.indices.size(),    own.indices.empty() ? nullptr : own.indices.data(),
        floatsOf(own.positions), floatsOf(own.normals), floatsOf(own.colours),
        floatsOf(own.uvs),       floatsOf(own.sway),    floatsOf(own.branchPivots),
        floatsOf(own.twigPivots)};
    return 1;
  });
}

int sylva_level_error(const SylvaTree* tree, size_t level, float* metres) {
  return guarded([&] {
    given(metres, "metres") = levelOf(tree, level).error;
    return 1;
  });
}

int sylva_trunk(const SylvaTree* tree, float* radius, float* height) {
  return guarded([&] {
    given(radius, "radius") = given(tree, "tree").trunk.radius;
    given(height, "height") = tree->trunk.height;
    return 1;
  });
}
