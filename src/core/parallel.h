#pragma once

#include <cstddef>
#include <functional>

namespace sylva {

/// Calls `work(i)` for each i below `count`, on all cores and in any order. An exception reaches the caller.
void parallelFor(size_t count, const std::function<void(size_t)>& work);

}  // namespace sylva
