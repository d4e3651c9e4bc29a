#pragma once

#include "cli/arguments.h"

namespace sylva {

void runView(const ViewArguments& arguments);

}  // namespace sylva
