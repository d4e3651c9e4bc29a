#pragma once

#include <array>
#include <string_view>
#include <vector>

#include "tree/options.h"
#include "tree/pivots.h"
#include "tree/skeleton.h"

namespace sylva {

/// How far below the origin a production trunk goes on, in metres.
inline constexpr double kBuriedLength = 0.5;

struct WoodRing {
  vec3 centre;
  /// Unit vectors: along the wood, and to the picture's seam.
  vec3 heading;
  vec3 seam;
  float radius = 0;
  /// What a collar adds to the radius, or the flare on its strongest buttress.
  float swell = 0;
  /// How far the rim of a break rises and falls.
  float ragged = 0;
  /// At full detail.
  uint32_t sides = 0;
  float v = 0;
  vec4 sway;
};

/// A side branch or the trunk, with all that goes on from its tip: one tube, whose last ring is a point.
struct WoodLimb {
  uint32_t firstRing = 0;
  uint32_t ringCount = 0;
  uint32_t parent = 0;
  float wraps = 1;
  /// Of the side branch, in the skeleton's units.
  double baseRadius = 0;
  float greatestSwell = 0;
  Pivots pivots;
};

/// The trunk's flare, seen from above.
class Buttresses {
 public:
  static constexpr int kMost = 12;

  Buttresses() = default;
  Buttresses(int count, uint32_t seed);

  /// The share of a ring's swell at a bearing from its seam: 1 on the strongest buttress.
  [[nodiscard]] float at(float bearing) const;
  [[nodiscard]] float mean() const { return mean_; }
  [[nodiscard]] uint32_t count() const { return count_; }

 private:
  [[nodiscard]] float sumAt(float bearing) const;

  /// Each one's bearing and strength.
  std::array<vec2, kMost> lobes_{};
  uint32_t count_ = 0;
  float peak_ = 1;
  float mean_ = 1;
};

/// Production's bark at full detail, in metres. Limb 0 is the trunk, and a parent comes before its children.
struct Wood {
  std::vector<WoodLimb> limbs;
  std::vector<WoodRing> rings;
  Buttresses buttresses;
};

/// The most by which `sides` flat sides miss a ring whose swell has `lobes` buttresses.
float facetError(float radius, float swell, uint32_t lobes, uint32_t sides);

/// Rounds a skeleton's corners and adds the flare and the collars, into `wood`, whose memory it reuses. Throws an Error
/// if that is too many vertices.
void shapeWood(const Skeleton& skeleton, const TreeOptions& options, std::string_view source, Wood& wood);

}  // namespace sylva
