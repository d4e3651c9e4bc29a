#pragma once

namespace sylva {

/// Times Ez Tree's presets on one thread, from options to finished meshes, and prints the medians.
void benchTrees(bool json);

}  // namespace sylva
