#pragma once

#include <string>

#include "core/image.h"

namespace sylva {

enum class PngChannels { Grey, Rgb, Rgba };

/// The bytes of an 8-bit PNG file. `PngChannels::Rgb` leaves out alpha, and `PngChannels::Grey` all but red.
std::string encodePng(const Image<Rgba8>& image, PngChannels channels = PngChannels::Rgba);

}  // namespace sylva
