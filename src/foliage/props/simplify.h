#pragma once

#include "foliage/props/shell.h"

namespace sylva {

/// The shell with at most `triangles` triangles, whose corners are among its own. Seams are kept while that costs
/// little of the shape, and topology while the count can be met.
Shell simplified(Shell shell, size_t triangles);

}  // namespace sylva
