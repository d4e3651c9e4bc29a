#pragma once

#include <span>
#include <string_view>

#include "tree/options.h"

namespace sylva {

struct Preset {
  std::string_view name;
  TreeOptions options;
};

std::span<const Preset> ezTreePresets();

}  // namespace sylva
