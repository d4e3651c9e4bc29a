#include "assets/tree_files.h"

#include <algorithm>

#include "assets/cache.h"
#include "assets/files.h"
#include "assets/tree_look.h"
#include "foliage/bake/thumbnail.h"
#include "formats/paths.h"
#include "formats/picture.h"
#include "json/tree_json.h"
#include "tree/presets.h"

namespace sylva {

std::optional<GltfContainer> gltfContainerOf(const std::string& path) {
  const std::string extension = extensionOf(path);
  if (extension == ".glb") return GltfContainer::Binary;
  return extension == ".gltf" ? std::optional(GltfContainer::Text) : std::nullopt;
}

std::string readGltfBytes(const std::string& path) {
  return readFile(path, gltfContainerOf(path) == GltfContainer::Text ? kMaxGltfTextBytes : kMaxGlbBytes);
}

GltfContents splitGltf(std::string_view bytes, const std::string& path) {
  return readGltf(bytes, gltfContainerOf(path).value_or(GltfContainer::Binary), path);
}

TreeOptions withImagesBeside(std::string_view file, TreeOptions options) {
  for (std::string* image : {&options.textures.barkFolder, &options.textures.leafImage})
    *image = pathBeside(file, *image);
  return options;
}

NamedTree loadTree(const std::string& presetOrPath, Warnings& warnings) {
  if (gltfContainerOf(presetOrPath)) {
    return readTreeGltf(splitGltf(readGltfBytes(presetOrPath), presetOrPath), presetOrPath, warnings);
  }
  if (namesFile(presetOrPath)) {
    const TreeOptions options = readTreeJson(readFile(presetOrPath, kMaxJsonBytes), presetOrPath, warnings);
    return {stemOf(presetOrPath), withImagesBeside(linkTarget(presetOrPath), options)};
  }
  NamedTree preset{std::string(findPresetName(presetOrPath).value_or("")), presetOptions(presetOrPath)};
  std::ranges::replace(preset.name, ' ', '_');
  return preset;
}

std::string treeJsonAt(const std::string& path, TreeOptions options) {
  for (std::string* image : {&options.textures.barkFolder, &options.textures.leafImage}) {
    if (!image->empty()) *image = pathSeenFrom(linkTarget(path), *image);
  }
  std::string text = writeTreeJson(options);
  Warnings toldAlready;
  const TextureOptions saved = readTreeJson(text, path, toldAlready).textures;
  if (saved.barkFolder != options.textures.barkFolder || saved.leafImage != options.textures.leafImage) {
    throw Error("{}: the path of one of the tree's images is not UTF-8, which JSON cannot hold; rename it", path);
  }
  return text;
}

TreeModel readStoredTree(const GltfContents& file, const std::string& path) {
  const auto readBeside = [&](const std::string& image) {
    return readFile(pathBeside(linkTarget(path), image), kMaxImageBytes);
  };
  return readTreeModel(file, path, readBeside);
}

TreeModel readStoredTree(std::string_view bytes, const std::string& path) {
  return readStoredTree(splitGltf(bytes, path), path);
}

Image<Rgba8> loadThumbnail(const TreeOptions& options, ivec2 size) {
  constexpr int kTextureSize = 64;
  TreeGenerator generator;
  Warnings toldElsewhere;
  generator.grow(options, "thumbnail", toldElsewhere);
  const TreeLook look(generator, options, "thumbnail", toldElsewhere);
  return cached(look.keyOfBake(fmt::format("thumbnail {}", size.y), std::span(&options, 1), size.x), [&] {
    const TreePictures pictures = look.pictures(look.ownTextures(kTextureSize), kTextureSize);
    return drawThumbnail(sketchTree(generator, options, pictures.surfaces()), size);
  });
}

}  // namespace sylva
