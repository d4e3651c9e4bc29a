#pragma once

#include <array>
#include <cstdint>
#include <string_view>
#include <vector>

#include "core/mesh.h"
#include "core/season.h"
#include "core/shading/leaf.h"

namespace sylva {

enum class CoverKind {
  Grass,     ///< A patch of meadow 1.6 m across, thinning towards its round edge so that neighbours can overlap.
  Fern,      ///< One plant, about 1.3 m across.
  Herbs,     ///< A low patch of woodland floor, about 1.2 m across.
  Flowers,   ///< A loose patch of one meadow flower, a little taller than the grass.
  Reeds,     ///< A clump of reed, rush, sedge or reedmace, 0.8 to 1.6 m tall.
  Tussocks,  ///< Clumps of arching, partly dry grass, with dock or plantain.
  Moss,      ///< Cushions, about 0.5 m across.
  Twigs,     ///< This and the rest are things that lie on a patch about 1 m across.
  Cones,
  Stones,
  Leaves,
};

inline constexpr std::array<std::string_view, 11> kCoverNames = {
    "grass", "fern", "herbs", "flowers", "reeds", "tussocks", "moss", "twigs", "cones", "stones", "leaves"};

/// Seeds from 1 to this give each of a kind's species or habits, and later seeds go round them again.
inline constexpr int kCoverVariants = 4;

/// How a kind is placed and drawn. Lengths are in metres, at a scale of 1.
struct CoverHabit {
  /// Of the ground that it takes. Tips reach further.
  float radius;
  /// Of its tallest variant.
  float height;
  /// 1 lies flat on a slope, 0 stands upright.
  float tilt;
  /// How far from the camera it is worth drawing.
  float reach;
  /// Opaque, seen from the front only, and with no `sway`. The others are two-sided.
  bool solid;
  /// 1 for a living leaf.
  float translucency;
  /// Broad leaves have veins.
  shading::LeafSkin skin{};
};

CoverHabit coverHabitOf(CoverKind kind);

struct CoverLevel {
  /// In metres, on y = 0 around the origin, to be drawn untextured. It has positions, normals, `colours` and, unless it
  /// is solid, `sway`; its `uvs` are a leaf's. Only solids reach below the ground.
  Mesh mesh;
  /// About the width that blades have been widened by, or of what has been left out, in metres: 0 at the finest level,
  /// and rising.
  float error = 0;
};

/// The levels of one patch or plant, finest first. A plant's coarser levels have fewer, wider blades of the same total
/// area and mean colour; things that lie on the ground grow plainer, and the smallest go. Some begin with a close-up
/// of at most 36,000 triangles. The rest have at most 5600 (1650 from `Twigs` on), and the coarsest 24.
std::vector<CoverLevel> growCover(CoverKind kind, uint32_t seed, Season season = Season::Summer);

}  // namespace sylva
