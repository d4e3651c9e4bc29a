#pragma once

#include "formats/heightmap.h"

namespace sylva {

/// A sample further from zero than this is no height: it marks missing data, or was misread.
inline constexpr float kLargestHeight = 1e6;

/// Reads samples that have no header. Of the readings that fit `options` and the file's length, it takes the one that
/// is plainly the smoothest; where none is, the Error says what to set. It leaves `isFraction` alone.
Heightmap readRawHeightmap(std::string_view bytes, std::string_view source, const HeightmapOptions& options,
                           Warnings& warnings);

}  // namespace sylva
