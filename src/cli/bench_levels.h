#pragma once

#include <string>

namespace sylva {

/// Compares each level of a production tree with its full detail. With no `preset`, it takes them all.
void benchLevels(const std::string& preset, bool json);

}  // namespace sylva
