#pragma once

#include "cli/arguments.h"

namespace sylva {

/// Prints what is built in and the GPUs, or one of the pages.
void runList(const ListArguments& arguments);

}  // namespace sylva
