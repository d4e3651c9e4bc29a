#pragma once

#include <string>

#include "core/image.h"

namespace sylva {

enum class PngChannels { Rgb, Rgba };

/// The bytes of an 8-bit PNG file. `PngChannels::Rgb` leaves out alpha.
std::string encodePng(const Image<Rgba8>& image, PngChannels channels = PngChannels::Rgba);

}  // namespace sylva
