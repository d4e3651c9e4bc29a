#pragma once

#include "cli/arguments.h"

namespace sylva {

/// Writes the default scene's file, unless a file of that name exists.
void runInit(const InitArguments& arguments);

}  // namespace sylva
