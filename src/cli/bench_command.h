#pragma once

#include "cli/arguments.h"

namespace sylva {

void runBench(const BenchArguments& arguments);

}  // namespace sylva
