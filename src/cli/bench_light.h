#pragma once

#include "cli/arguments.h"

namespace sylva {

/// Compares the frame with the reference, at the camera that the arguments give or else at each of the scene's shots.
void benchLight(const BenchArguments& arguments);

}  // namespace sylva
