#pragma once

#include <array>
#include <string>

#include "core/fields.h"

namespace sylva {

/// A value for each branch level; level 0 is the trunk.
using PerLevel = std::array<double, 4>;

/// Colours are sRGB integers 0xRRGGBB that multiply the texture.
struct BarkOptions {
  /// An ambientCG set ("Bark001"), a name of Ez Tree 1 ("oak", "birch", "pine", "willow"), or anything a fork wrote.
  std::string type = "Bark001";
  int tint = 0xffffff;
  bool flatShading = false;
  bool textured = true;
  /// x: wraps round a branch for each unit of its radius. y: with `BarkUv::EzTree`, the material divides V by it.
  glm::dvec2 textureScale{1, 1};
};

struct BranchOptions {
  double levels = 3;
  /// Degrees from the parent. Level 0 is unused.
  PerLevel angle{0, 70, 60, 60};
  /// Level 3 is unused.
  PerLevel children{7, 7, 5, 0};
  struct Force {
    glm::dvec3 direction{0, 1, 0};
    double strength = 0.01;
  } force;
  PerLevel gnarliness{0.15, 0.2, 0.3, 0.02};
  PerLevel length{20, 20, 10, 1};
  /// A length at level 0; above, a factor of the parent's radius.
  PerLevel radius{1.5, 0.7, 0.7, 0.7};
  PerLevel sections{12, 10, 8, 6};
  PerLevel segments{8, 6, 4, 3};
  /// Level 0 is unused.
  PerLevel start{0, 0.4, 0.3, 0.3};
  PerLevel taper{0.7, 0.7, 0.7, 0.7};
  /// Radians a section.
  PerLevel twist{0, 0, 0, 0};
};

struct LeafOptions {
  /// "ash", "aspen", "oak", "pine", or anything a fork wrote.
  std::string type = "oak";
  /// Exactly "double" gives two crossed cards a leaf; any other text gives one.
  std::string billboard = "double";
  double angle = 10;
  double count = 1;
  double start = 0;
  double size = 2.5;
  double sizeVariance = 0.7;
  int tint = 0xffffff;
  double alphaTest = 0.5;
  bool roundedNormals = true;

  [[nodiscard]] bool doubled() const { return billboard == "double"; }
};

struct TrellisOptions {
  bool enabled = false;
  /// The middle of the bottom edge.
  glm::dvec3 position{0, 0, -2};
  double width = 10;
  double height = 20;
  double spacing = 2;
  struct Force {
    double strength = 0.02;
    double maxDistance = 3;
    double falloff = 1;
  } force;
  double cylinderRadius = 0.05;
  bool visible = true;
  int color = 0x8b4513;
};

enum class BarkUv {
  EzTree,      ///< V is 0 and 1 on alternate rings.
  Continuous,  ///< V runs on along the wood, with square texels at each branch's base. `textureScale.y` is not used.
};

/// Everything that decides a tree. All but the last group are Ez Tree's options, with its names, units and defaults.
struct TreeOptions {
  double seed = 0;
  /// "deciduous" or "evergreen". Any other text grows untapered branches, as it does in Ez Tree.
  std::string type = "deciduous";
  BarkOptions bark;
  BranchOptions branch;
  LeafOptions leaves;
  TrellisOptions trellis;

  // Sylva's additions, saved under the key `sylva`. None changes the tree's shape.

  /// Metres for each of Ez Tree's units.
  double scale = 0.3;
  BarkUv barkUv = BarkUv::EzTree;
  /// Above 0: the width in metres that one repeat of the bark should have, so that the wraps follow a branch's girth
  /// and not `bark.textureScale.x`. Scenes use 1, with `BarkUv::Continuous`.
  double barkRepeat = 0;

  [[nodiscard]] bool deciduous() const { return type == "deciduous"; }
  [[nodiscard]] bool evergreen() const { return type == "evergreen"; }
};

/// Paths are those of Ez Tree's JSON: `branch.length.0`, `trellis.position.x`, `sylva.scale`.
FieldTable fieldsOf(TreeOptions& options);

}  // namespace sylva
