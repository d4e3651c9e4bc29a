#pragma once

#include <vector>

#include "tree/preset_table.h"

namespace sylva {

/// Sylva's own presets.
std::vector<Preset> speciesPresets();

}  // namespace sylva
