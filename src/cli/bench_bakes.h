#pragma once

namespace sylva {

/// Prints the wall time of each species' bakes, on all cores and without the cache.
void benchBakes(bool json);

}  // namespace sylva
