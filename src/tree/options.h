#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <vector>

#include "core/fields.h"
#include "core/season.h"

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
  [[nodiscard]] int cardsPerLeaf() const { return doubled() ? 2 : 1; }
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

  [[nodiscard]] bool showsBars() const { return enabled && visible; }
};

enum class BarkUv {
  EzTree,      ///< V is 0 and 1 on alternate rings.
  Continuous,  ///< V runs on along the wood, with square texels at each branch's base. `textureScale.y` is not used.
};

/// Which pictures a tree wears. A file comes before a painted name, and that before Ez Tree's `type`.
struct TextureOptions {
  /// Painted species, such as "birch".
  std::string bark;
  std::string sprig;
  /// The user's own, as typed. The generator opens neither.
  std::string barkFolder;
  std::string leafImage;
};

/// What production adds to the bark. None of it acts unless `TreeOptions::production` is set.
struct BarkDetailOptions {
  /// Multiplies the trunk's radius at the ground, on a buttress. 1 is none.
  double rootFlare = 1.6;
  /// In metres, for a trunk of 0.3 m radius; other trunks' flares are in proportion.
  double rootFlareHeight = 0.8;
  int rootFlareLobes = 5;
  /// How far the bare trunk swells and wanders, as a share of its radius.
  double gnarl = 0;
  /// Multiplies a side branch's radius where it leaves its parent. 1 is none.
  double collarScale = 1.25;
  /// In the branch's base radii.
  double collarLength = 2;
  /// For `Material::moss` and `Material::detailScale`.
  double moss = 0.4;
  double detailScale = 6;
};

enum class TreeStyle { Realistic, LowPoly };

enum class BlobShape {
  Auto,  ///< Cones on an evergreen, and ellipsoids on any other tree.
  Ellipsoid,
  Hemisphere,
  Cone,
};

/// The finest level of `TreeStyle::LowPoly`. Lengths are in Ez Tree's units; colours are sRGB, 0xRRGGBB.
struct LowPolyOptions {
  int sectionStride = 3;
  double segmentFactor = 0.6;
  double minBranchRadius = 0.1;
  double blobSize = 6;
  int maxBlobs = 24;
  /// Gathers leaves by their height alone, so that the blobs stand one above another.
  bool stacked = false;
  /// 0: 20 triangles a blob; 1: 80.
  int blobDetail = 1;
  BlobShape blobShape = BlobShape::Auto;
  double blobJitter = 0.12;
  int barkColor = 0x6b5140;
  int leafColor = 0x5a8a38;
  int autumnColor = 0xc8862c;
};

/// Values at even steps along something, joined by straight lines. Empty for none.
using Profile = std::vector<double>;

/// How a species grows, beyond what Ez Tree can say. It acts with or without production; the defaults change nothing.
struct HabitOptions {
  /// By level, from the parent's first side branch to its tip: multiplies the length of a branch and of all that grows
  /// from it. On an evergreen it replaces Ez Tree's shortening towards the tip.
  std::array<Profile, 4> lengthProfile;
  /// The share by which side branches' lengths differ, either way.
  double lengthVariance = 0;
  /// As `lengthProfile`: degrees added to `branch.angle`.
  std::array<Profile, 4> angleProfile;
  /// The degrees by which side branches' angles differ, either way.
  double angleVariance = 0;
  /// By level, from a branch's base to its tip: the degrees that it would turn upwards if it all bent as it does there.
  /// The trunk does not bend, nor the branch of level 1 that goes on from it.
  std::array<Profile, 4> bendProfile;
  /// By level, 0 to 1: how far side branches leave the top and underside of their parent for its flanks.
  PerLevel flatten{};
  /// The same for leaves, which also turn to face the sky.
  double leafFlatten = 0;
  /// Degrees that leaves hang down.
  double leafDroop = 0;
  /// Above 0: the trunk's branches come in tiers of this many, each turned from the last. 1 gives an even spiral.
  int whorl = 0;
  /// Branches that `lengthProfile` shortens carry fewer twigs, and fewer and smaller leaves.
  bool evenDensity = false;
  /// Every branch of an evergreen ends in a leaf, its trunk too.
  bool tipLeaves = false;
  /// Above 0: an evergreen's trunk ends in a break, at this share of its radius.
  double brokenTop = 0;
  /// Dead branches on the trunk, below the live ones.
  struct Stubs {
    int count = 0;
    /// Where on the trunk they begin, 0 to 1.
    double start = 0.1;
    /// Of the longest, in Ez Tree's units.
    double length = 4;
    /// The greatest radius, as a share of that.
    double thickness = 0.02;
  } stubs;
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

  // Sylva's additions, saved under the key `sylva`. Only `habit` changes how the tree grows.

  /// Metres for each of Ez Tree's units.
  double scale = 0.3;
  BarkUv barkUv = BarkUv::EzTree;
  /// Above 0: the width in metres that one repeat of the bark should have, so that the wraps follow a branch's girth
  /// and not `bark.textureScale.x`. Scenes use 1, with `BarkUv::Continuous`.
  double barkRepeat = 0;
  /// Detailed bark, cards of nearly one size and wind pivots. The bark's V is then continuous whatever `barkUv` says,
  /// with `bark.textureScale.y` already in it, and a `barkRepeat` of 0 means 1.
  bool production = false;
  TreeStyle style = TreeStyle::Realistic;
  Season season = Season::Summer;
  TextureOptions textures;
  BarkDetailOptions barkDetail;
  LowPolyOptions lowPoly;
  HabitOptions habit;

  [[nodiscard]] bool deciduous() const { return type == "deciduous"; }
  [[nodiscard]] bool evergreen() const { return type == "evergreen"; }
  [[nodiscard]] bool bearsNeedles() const;
  [[nodiscard]] bool isLeafless() const { return season == Season::Winter && !bearsNeedles(); }
  /// For what Sylva varies without drawing on Ez Tree's random numbers.
  [[nodiscard]] uint32_t hashedSeed() const;
  /// False where the material has to divide the bark's V by `bark.textureScale.y`.
  [[nodiscard]] bool continuousBark() const { return production || barkUv == BarkUv::Continuous; }
};

/// Paths are those of Ez Tree's JSON: `branch.length.0`, `trellis.position.x`, `sylva.scale`.
FieldTable fieldsOf(TreeOptions& options);

}  // namespace sylva
