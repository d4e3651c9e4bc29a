#pragma once

#include "core/image.h"

namespace sylva {

/// How far running water lowers each sample of `heights`, which are `spacing` metres apart. Streams cut by the root of
/// the area that they drain (Braun and Willett 2013), and their sides slump. `strength` is 0..1.
Image<float> erodedDepths(Image<float> heights, float spacing, float strength);

}  // namespace sylva
