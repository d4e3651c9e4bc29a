#pragma once

#include <functional>
#include <span>
#include <string>
#include <string_view>

#include "core/image.h"

namespace sylva {

/// The linear pixels of a Radiance `.hdr` or an OpenEXR file, as they are stored. The limits are `picture.h`'s, and are
/// checked before anything is decoded. Errors begin with `source`.
Image<vec3> decodeRadiance(std::string_view bytes, std::string_view source);

inline constexpr std::string_view kExrSignature = "v/1\x01";

struct ExrChannel {
  Image<float> image;
  int bits = 0;
};

/// The channel of an OpenEXR file that `choose` picks from the names of them all.
ExrChannel decodeExrChannel(std::string_view bytes, std::string_view source, int maxSide,
                            const std::function<std::string(std::span<const std::string>)>& choose);

/// An OpenEXR file with 32-bit R, G and B.
std::string encodeExr(const Image<vec3>& picture);

/// The same with one channel, Y.
std::string encodeExr(const Image<float>& picture);

}  // namespace sylva
