#pragma once

#include <map>
#include <string>

#include "formats/gltf_tree.h"
#include "formats/scans.h"

namespace sylva {

/// The files of the user's own bark and leaf, read once. Either path may instead name one of our glTF files, and then
/// means the images kept in it. Errors name the file; `source` is where the options came from.
class OwnImages {
 public:
  OwnImages() = default;
  OwnImages(const TextureOptions& options, std::string_view source, Warnings& warnings);

  /// Only a folder of a surface's maps.
  OwnImages(std::string folder, Warnings& warnings);

  /// Changes with the files' bytes, and not with their place.
  [[nodiscard]] std::string key() const;

  /// Those from a glTF file keep the size that they have there, so that regrowing at a smaller size loses nothing.
  [[nodiscard]] OwnTextures textures(int size) const;
  /// The folder's surface.
  [[nodiscard]] TextureSet scan(int size) const;

 private:
  void read(const std::string& path);
  void readFolder(Warnings& warnings);
  [[nodiscard]] TextureSet keptIn(const std::string& path, bool leaf) const;

  std::string barkFolder_;
  std::string leafImage_;
  BarkMaps maps_;
  /// By path.
  std::map<std::string, std::string> bytes_;
};

}  // namespace sylva
