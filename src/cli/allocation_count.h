#pragma once

#include <cstddef>

namespace sylva {

/// How often this thread has called `operator new`. Linking this replaces that operator for the whole program.
size_t allocationCount();

}  // namespace sylva
