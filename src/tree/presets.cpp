#include "tree/presets.h"

#include <cctype>

#include "core/error.h"
#include "tree/preset_table.h"
#include "tree/species_presets.h"

namespace sylva {
namespace {

const std::vector<Preset>& presetTable() {
  static const std::vector<Preset> presets = [] {
    std::vector<Preset> all = speciesPresets();
    all.insert(all.begin(), ezTreePresets().begin(), ezTreePresets().end());
    return all;
  }();
  return presets;
}

std::string simplified(std::string_view name) {
  std::string letters;
  for (const char c : name) {
    if (c != ' ' && c != '_' && c != '-') letters += static_cast<char>(std::tolower(static_cast<unsigned char>(c)));
  }
  return letters;
}

const Preset* findPreset(std::string_view typed) {
  const std::string wanted = simplified(typed);
  for (const Preset& preset : presetTable()) {
    if (simplified(preset.name) == wanted) return &preset;
  }
  return nullptr;
}

}  // namespace

std::span<const std::string_view> presetNames() {
  static const std::vector<std::string_view> names = [] {
    std::vector<std::string_view> all;
    for (const Preset& preset : presetTable()) all.push_back(preset.name);
    return all;
  }();
  return names;
}

std::span<const std::string_view> ezTreePresetNames() { return presetNames().first(ezTreePresets().size()); }

std::optional<std::string_view> findPresetName(std::string_view typed) {
  const Preset* preset = findPreset(typed);
  return preset ? std::optional(preset->name) : std::nullopt;
}

TreeOptions presetOptions(std::string_view name) {
  if (const Preset* preset = findPreset(name)) return preset->options;
  throw Error("there is no preset \"{}\": {}", name, suggestName(name, presetNames()));
}

}  // namespace sylva
