#pragma once

#include <array>
#include <string_view>

namespace sylva {

enum class RawSample { Auto, Uint8, Uint16, Float32 };
enum class ByteOrder { Auto, Little, Big };
enum class Channel { Auto, R, G, B, A };

inline constexpr std::array<std::string_view, 4> kRawSampleNames{"auto", "uint8", "uint16", "float32"};
inline constexpr std::array<std::string_view, 3> kByteOrderNames{"auto", "little", "big"};
inline constexpr std::array<std::string_view, 5> kChannelNames{"auto", "r", "g", "b", "a"};

/// What a heightmap's file may not say of itself. `channel` is for PNG and EXR, and the rest for files with no header,
/// which are square unless both sides are given.
struct HeightmapOptions {
  int width = 0;
  int rows = 0;
  RawSample sample = RawSample::Auto;
  ByteOrder byteOrder = ByteOrder::Auto;
  Channel channel = Channel::Auto;
};

}  // namespace sylva
