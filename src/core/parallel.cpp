#include "core/parallel.h"

#include <tbb/parallel_for.h>

namespace sylva {

void parallelFor(size_t count, const std::function<void(size_t)>& work) { tbb::parallel_for(size_t{0}, count, work); }

}  // namespace sylva
