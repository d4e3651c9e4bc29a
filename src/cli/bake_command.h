#pragma once

#include "cli/arguments.h"

namespace sylva {

void runBake(const BakeArguments& arguments);

}  // namespace sylva
