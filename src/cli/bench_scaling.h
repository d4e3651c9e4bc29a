#pragma once

#include "cli/arguments.h"

namespace sylva {

void benchScaling(const BenchArguments& arguments);

}  // namespace sylva
