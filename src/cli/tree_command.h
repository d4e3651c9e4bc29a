#pragma once

#include "cli/arguments.h"

namespace sylva {

/// Writes one tree in the format that the output's extension names.
void runTree(const TreeArguments& arguments);

}  // namespace sylva
