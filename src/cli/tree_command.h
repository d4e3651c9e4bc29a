#pragma once

#include "cli/arguments.h"

namespace sylva {

/// Writes each tree, from each seed, in the format that the output's extension names.
void runTree(const TreeArguments& arguments);

}  // namespace sylva
