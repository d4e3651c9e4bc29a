#pragma once

#include <optional>
#include <span>
#include <string_view>

#include "tree/options.h"

namespace sylva {

/// The display names of the presets, such as "Oak Medium": Ez Tree's, and then our own.
std::span<const std::string_view> presetNames();

std::span<const std::string_view> ezTreePresetNames();

/// The display name that `typed` means, whatever its case, spaces, `_` and `-`.
std::optional<std::string_view> findPresetName(std::string_view typed);

/// A preset, named as `findPresetName` allows. For any other name, throws an Error that suggests the nearest.
TreeOptions presetOptions(std::string_view name);

}  // namespace sylva
