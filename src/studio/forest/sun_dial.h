#pragma once

#include <optional>

#include "core/vec.h"

namespace sylva::studio {

/// The sky from above, with the way that the camera faces at the top. `sun` is its bearing and its elevation, in
/// degrees. Returns where it is dragged to.
std::optional<vec2> sunDial(vec2 sun, float facing);

}  // namespace sylva::studio
