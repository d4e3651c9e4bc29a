#include "assets/own_images.h"

#include "assets/cache.h"
#include "assets/files.h"
#include "assets/tree_files.h"
#include "formats/picture.h"
#include "formats/radiance_picture.h"

namespace sylva {
namespace {

auto filesOf(const BarkMaps& maps) {
  return std::array{maps.colour, maps.normal, maps.roughness, maps.occlusion, maps.arm, maps.height};
}

}  // namespace

OwnImages::OwnImages(const TextureOptions& options, std::string_view source, Warnings& warnings)
    : barkFolder_(options.barkFolder), leafImage_(options.leafImage) {
  const auto withKey = [source](const char* key, const auto& work) {
    try {
      work();
    } catch (const Error& error) {
      throw Error("{}: sylva.{}: {}", source, key, error.what());
    }
  };
  withKey("leafImage", [&] { read(leafImage_); });
  withKey("barkFolder",
          [&] { barkFolder_.empty() || gltfContainerOf(barkFolder_) ? read(barkFolder_) : readFolder(warnings); });
}

OwnImages::OwnImages(std::string folder, Warnings& warnings) : barkFolder_(std::move(folder)) { readFolder(warnings); }

void OwnImages::read(const std::string& path) {
  if (path.empty() || bytes_.contains(path)) return;
  bytes_[path] = gltfContainerOf(path) ? readGltfBytes(path) : readFile(path, kMaxImageBytes);
}

void OwnImages::readFolder(Warnings& warnings) {
  std::vector<std::string> files = filesIn(barkFolder_);
  // Poly Haven's archives keep their maps one folder down.
  if (const std::string inner = barkFolder_ + "/textures"; isFolder(inner)) {
    std::ranges::copy(filesIn(inner), std::back_inserter(files));
  }
  maps_ = findBarkMaps(files, barkFolder_, warnings);
  for (const std::string& file : filesOf(maps_)) read(file);
}

std::string OwnImages::key() const {
  const auto hashOf = [this](const std::string& path) {
    return bytes_.contains(path) ? hashOfBytes(bytes_.at(path)) : "";
  };
  std::vector<std::string> hashes{hashOf(leafImage_), hashOf(barkFolder_)};
  for (const std::string& file : filesOf(maps_)) hashes.push_back(hashOf(file));
  return keyOf(hashes, maps_.greenDown.has_value(), maps_.greenDown.value_or(false));
}

TextureSet OwnImages::keptIn(const std::string& path, bool leaf) const {
  const OwnTextures own = readOwnTextures(splitGltf(bytes_.at(path), path), path);
  const std::optional<TextureSet>& kept = leaf ? own.sprig : own.bark;
  if (!kept) {
    throw Error("{}: it was made with no {} of yours; name {}", path, leaf ? "leaf image" : "bark folder",
                leaf ? "a PNG" : "a folder");
  }
  return *kept;
}

TextureSet OwnImages::scan(int size) const {
  const auto read = [this](const std::string& path) {
    const std::string& bytes = bytes_.at(path);
    return bytes.starts_with(kExrSignature) ? pictureOfMap(decodeRadiance(bytes, path), path == maps_.colour)
                                            : decodePicture(bytes, path);
  };
  return barkFromMaps(maps_, read, size);
}

OwnTextures OwnImages::textures(int size) const {
  OwnTextures own;
  if (!leafImage_.empty()) {
    own.sprig = gltfContainerOf(leafImage_)
                    ? keptIn(leafImage_, true)
                    : sprigFromPicture(decodePicture(bytes_.at(leafImage_), leafImage_), size, leafImage_);
  }
  if (!barkFolder_.empty()) {
    own.bark = gltfContainerOf(barkFolder_) ? keptIn(barkFolder_, false) : scan(size);
  }
  return own;
}

}  // namespace sylva
