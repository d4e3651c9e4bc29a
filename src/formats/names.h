#pragma once

#include <string>
#include <string_view>

namespace sylva {

/// A name that is one word to a file system, a shell, a URI's reader or an OBJ file. Letters beyond ASCII stay.
std::string plainName(std::string_view name);

}  // namespace sylva
