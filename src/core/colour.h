#pragma once

#include <cmath>
#include <cstdint>

#include "core/image.h"

namespace sylva {

inline float srgbToLinear(float v) { return v <= 0.04045F ? v / 12.92F : std::pow((v + 0.055F) / 1.055F, 2.4F); }

inline float linearToSrgb(float v) { return v <= 0.0031308F ? v * 12.92F : 1.055F * std::pow(v, 1 / 2.4F) - 0.055F; }

/// The linear colour of an sRGB integer 0xRRGGBB.
inline vec3 linearFromHex(uint32_t rgb) {
  const auto channel = [rgb](int shift) { return srgbToLinear(static_cast<float>((rgb >> shift) & 255U) / 255); };
  return {channel(16), channel(8), channel(0)};
}

/// 0..1 as the nearest of 0..255.
inline uint8_t toByte(float v) { return static_cast<uint8_t>(std::lrint(glm::clamp(v, 0.0F, 1.0F) * 255)); }

/// Alpha stays linear.
inline Rgba8 srgbBytes(const vec4& linear) {
  return {toByte(linearToSrgb(linear.r)), toByte(linearToSrgb(linear.g)), toByte(linearToSrgb(linear.b)),
          toByte(linear.a)};
}

}  // namespace sylva
