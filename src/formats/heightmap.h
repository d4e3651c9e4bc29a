#pragma once

#include <array>
#include <string_view>

#include "core/error.h"
#include "core/image.h"

namespace sylva {

enum class RawSample { Auto, Uint8, Uint16, Float32 };
enum class ByteOrder { Auto, Little, Big };
enum class Channel { Auto, R, G, B, A };

inline constexpr std::array<std::string_view, 4> kRawSampleNames = {"auto", "uint8", "uint16", "float32"};
inline constexpr std::array<std::string_view, 3> kByteOrderNames = {"auto", "little", "big"};
inline constexpr std::array<std::string_view, 5> kChannelNames = {"auto", "r", "g", "b", "a"};

inline constexpr int kMaxHeightmapSide = 8193;

/// `channel` is for PNG and EXR, and the rest for files with no header.
struct HeightmapOptions {
  /// Unless both are above 0, the map is square.
  int width = 0;
  int rows = 0;
  RawSample sample = RawSample::Auto;
  ByteOrder byteOrder = ByteOrder::Auto;
  Channel channel = Channel::Auto;
};

struct Heightmap {
  /// Row 0 is the first that is stored. Integers become 0..1 of their type's range, and floats stay as they are.
  Image<float> samples;
  /// Whether the samples lie within about 0..1. Otherwise they are metres.
  bool isFraction = true;
  /// Of each stored sample. 8 or fewer give a terrain steps.
  int bits = 0;
};

/// Reads a PNG, an OpenEXR file, or bare samples if `source` ends in .r16, .r32 or .raw. Messages begin with `source`.
Heightmap readHeightmap(std::string_view bytes, std::string_view source, const HeightmapOptions& options,
                        Warnings& warnings);

}  // namespace sylva
