#pragma once

#include <array>
#include <cstdint>
#include <string_view>
#include <vector>

#include "core/mesh.h"

namespace sylva {

enum class CoverKind {
  Grass,  ///< A patch of meadow 1.6 m across, thinning towards its round edge so that neighbours can overlap.
  Fern,   ///< One plant, about 1.3 m across.
  Herbs,  ///< A low patch of woodland floor, about 1.2 m across.
};

inline constexpr std::array<std::string_view, 3> kCoverNames = {"grass", "fern", "herbs"};

struct CoverLevel {
  /// In metres, rooted on y = 0 around the origin, to be drawn two-sided and untextured. It has positions, normals
  /// (the blades' own), `colours` and `sway`; its `uvs` are zero.
  Mesh mesh;
  /// About the width that blades have been widened by, in metres: 0 at the finest level, and rising.
  float error = 0;
};

/// The levels of one patch or plant, finest first. Coarser levels have fewer, wider blades of the same total area and
/// mean colour. The finest has about 4000 triangles, and the coarsest at most 24.
std::vector<CoverLevel> growCover(CoverKind kind, uint32_t seed);

}  // namespace sylva
