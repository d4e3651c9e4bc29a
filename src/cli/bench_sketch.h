#pragma once

#include <string>

namespace sylva {

/// Times what the studio does when a slider moves. `preset` may be empty.
void benchSketch(const std::string& preset, bool json);

}  // namespace sylva
