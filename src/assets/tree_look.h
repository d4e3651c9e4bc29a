#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "assets/own_images.h"
#include "foliage/bake/bake_tree.h"

namespace sylva {

/// The pictures that a tree wears.
struct TreePictures {
  std::optional<TextureSet> bark;
  std::vector<TextureSet> sprigs;

  /// It points into this.
  [[nodiscard]] TreeSurfaces surfaces() const;
};

/// Which pictures those are: the user's own or painted ones. Finding out is quick, and gives every warning.
class TreeLook {
 public:
  TreeLook() = default;
  /// `generator` has grown `options`. Messages begin with `source` or with an image's path.
  TreeLook(const TreeGenerator& generator, const TreeOptions& options, std::string_view source, Warnings& warnings);

  /// The cache's key for a bake of these trees in this look. `purpose` keeps different kinds of bake apart.
  [[nodiscard]] std::string keyOfBake(std::string_view purpose, std::span<const TreeOptions> trees, int size) const;

  /// The painted sprigs with leaves that its cards wear, in the order of their materials.
  [[nodiscard]] std::vector<TextureName> sprigs() const;
  [[nodiscard]] OwnTextures ownTextures(int size) const { return own_.textures(size); }
  [[nodiscard]] TreePictures pictures(const OwnTextures& own, int size) const;

 private:
  OwnImages own_;
  bool wearsBark_ = false;
  bool wearsSprigs_ = false;
  /// Its cards show bare twigs.
  bool leafless_ = false;
  /// The bark, if it is painted, and then the sprigs, if they are.
  std::vector<TextureName> painted_;
};

}  // namespace sylva
