#pragma once

#include <string>

namespace sylva {

/// Times a production tree's export to a .glb, first and then from the cache. `preset` may be empty.
void benchExport(const std::string& preset, bool json);

}  // namespace sylva
