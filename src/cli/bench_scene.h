#pragma once

#include "cli/arguments.h"

namespace sylva {

/// Times a scene's frames and each of their passes, at one camera or along its flight.
void benchScene(const BenchArguments& arguments);

}  // namespace sylva
