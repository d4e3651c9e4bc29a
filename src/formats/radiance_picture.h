#pragma once

#include <string>
#include <string_view>

#include "core/image.h"

namespace sylva {

/// The linear pixels of a Radiance `.hdr` or an OpenEXR file, as they are stored. The limits are `picture.h`'s, and are
/// checked before anything is decoded. Errors begin with `source`.
Image<vec3> decodeRadiance(std::string_view bytes, std::string_view source);

/// An OpenEXR file with 32-bit R, G and B.
std::string encodeExr(const Image<vec3>& picture);

}  // namespace sylva
