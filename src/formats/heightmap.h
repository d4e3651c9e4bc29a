#pragma once

#include <string_view>

#include "core/error.h"
#include "core/image.h"
#include "world/heightmap_options.h"

namespace sylva {

inline constexpr int kMaxHeightmapSide = 8193;

struct Heightmap {
  /// Row 0 is the first that is stored. Integers become 0..1 of their type's range, and floats stay as they are.
  Image<float> samples;
  /// Whether the samples lie within about 0..1. Otherwise they are metres.
  bool isFraction = true;
  /// Of each stored sample.
  int bits = 0;
};

/// Reads a PNG, an OpenEXR file, or bare samples if `source` ends in .r16, .r32 or .raw. Messages begin with `source`.
Heightmap readHeightmap(std::string_view bytes, std::string_view source, const HeightmapOptions& options,
                        Warnings& warnings);

}  // namespace sylva
