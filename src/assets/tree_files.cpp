#include "assets/tree_files.h"

#include <algorithm>

#include "assets/files.h"
#include "foliage/painter.h"
#include "formats/tree_json.h"
#include "tree/generator.h"
#include "tree/presets.h"

namespace sylva {
namespace {

/// Forks of Ez Tree have types of their own.
TextureName orOak(const std::optional<TextureName>& known, TextureKind kind, std::string_view type,
                  std::string_view source, Warnings& warnings) {
  if (known) return *known;
  warnings.push_back(fmt::format("{}: {}.type \"{:.60}\" is not one of Ez Tree's, so it is painted as oak", source,
                                 kind == TextureKind::Bark ? "bark" : "leaves", type));
  return {kind, "oak"};
}

}  // namespace

std::optional<GltfContainer> gltfContainerOf(const std::string& path) {
  const std::string extension = extensionOf(path);
  if (extension == ".glb") return GltfContainer::Binary;
  return extension == ".gltf" ? std::optional(GltfContainer::Text) : std::nullopt;
}

NamedTree loadTree(const std::string& presetOrPath, Warnings& warnings) {
  if (const auto container = gltfContainerOf(presetOrPath)) {
    const size_t limit = container == GltfContainer::Binary ? kMaxGlbBytes : kMaxGltfTextBytes;
    return readTreeGltf(readFile(presetOrPath, limit), *container, presetOrPath, warnings);
  }
  if (presetOrPath.find_first_of("./") != std::string::npos) {
    return {stemOf(presetOrPath), readTreeJson(readFile(presetOrPath, kMaxJsonBytes), presetOrPath, warnings)};
  }
  NamedTree preset{std::string(findPresetName(presetOrPath).value_or("")), presetOptions(presetOrPath)};
  std::ranges::replace(preset.name, ' ', '_');
  return preset;
}

TreeExport prepareExport(const NamedTree& tree, const ExportSettings& settings, std::string_view source,
                         Warnings& warnings) {
  TreeGenerator generator;
  generator.grow(tree.options, source, warnings);
  TreeExport prepared{.tree = tree, .firstLevel = settings.level.value_or(0), .doubledCards = settings.doubledCards};
  const std::span<const MeshDetail> details = kEzTreeDetails;
  prepared.levels = generator.meshLevels(settings.level ? details.subspan(*settings.level, 1) : details);

  if (const BarkOptions& bark = tree.options.bark; bark.textured) {
    const TextureName name = orOak(barkOfEzTree(bark.type), TextureKind::Bark, bark.type, source, warnings);
    prepared.bark = paintTexture(name, settings.textureSize);
  }
  if (const LeafOptions& leaves = tree.options.leaves; !prepared.levels.front().leaves.indices.empty()) {
    const TextureName name = orOak(sprigOfEzTree(leaves.type), TextureKind::Sprig, leaves.type, source, warnings);
    prepared.sprig = paintTexture(name, settings.textureSize);
  }
  return prepared;
}

}  // namespace sylva
