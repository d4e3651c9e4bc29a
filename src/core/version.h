#pragma once

#include <string_view>

namespace sylva {

/// The release, as the top CMakeLists.txt states it: "0.1.0".
extern const std::string_view kVersion;

}  // namespace sylva
