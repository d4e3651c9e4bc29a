#include "cli/bench_levels.h"

#include <fmt/format.h>

#include <cstdio>

#include "assets/scene_loader.h"
#include "cli/stage.h"
#include "cli/warnings.h"
#include "render/level_match.h"
#include "render/options.h"
#include "tree/presets.h"
#include "world/portrait.h"

namespace sylva {
namespace {

std::vector<LevelMatch> matchPreset(gpu::Device& device, const std::string& name) {
  TreeOptions options = presetOptions(name);
  options.production = true;
  const Scene scene = portraitScene(options, 1, name);
  Warnings warnings;
  World world = loadWorld(scene, tierOf(Quality::High).textureSize, warnings, {}, Leaves::Real);
  printWarnings(warnings);
  return matchLevels(device, std::move(world), scene.environment, device.adapter().isCpu() ? 192 : 1024);
}

void printJson(std::string_view name, const LevelMatch& m) {
  fmt::print(R"({{"preset": "{}", "level": {}, "triangles": {}, "distance_m": {:.1f}, "coverage": [{:.4f}], )"
             R"("colour": [{:.4f}], "brightness": [{:.4f}], "shadow": {:.4f}}})",
             name, m.level, m.triangles, m.distance, fmt::join(m.coverage, ", "), fmt::join(m.colour, ", "),
             fmt::join(m.brightness, ", "), m.shadow);
}

void printRow(std::string_view name, const LevelMatch& m) {
  const auto percents = [](const std::array<float, 3>& shares) {
    return fmt::format("{:+6.1f}{:+6.1f}{:+6.1f}", 100 * shares[0], 100 * shares[1], 100 * shares[2]);
  };
  fmt::print("{:<15}{:>3}{:>11}{:>7.0f}  {}  {}  {}  {:+6.1f}\n", name, m.level, m.triangles, m.distance,
             percents(m.coverage), percents(m.colour), percents(m.brightness), 100 * m.shadow);
}

}  // namespace

void benchLevels(const std::string& preset, bool json) {
  std::vector<std::string> names(presetNames().begin(), presetNames().end());
  if (!preset.empty()) {
    presetOptions(preset);  // It refuses an unknown name.
    names = {std::string(findPresetName(preset).value_or(""))};
  }
  gpu::Device device = openDevice();
  if (json) {
    fmt::print(R"({{"levels": [)");
  } else {
    fmt::print("Per cent of full detail, each as {}\n{:<13}{:>5}{:>11}{:>7}{:>20}{:>20}{:>20}{:>8}\n",
               fmt::join(kSightNames, ", "), "Preset", "Level", "Tris", "From", "Coverage", "Colour", "Brightness",
               "Shadow");
  }
  const char* separator = "\n  ";
  for (const std::string& name : names) {
    for (const LevelMatch& match : matchPreset(device, name)) {
      if (json) fmt::print("{}", std::exchange(separator, ",\n  "));
      (json ? printJson : printRow)(name, match);
    }
    std::fflush(stdout);
  }
  if (json) fmt::print("\n]}}\n");
  checkValidation(device);
}

}  // namespace sylva
