#include "cli/bench_trees.h"

#include <algorithm>
#include <array>
#include <ctime>

#include "tree/generator.h"
#include "tree/presets.h"

namespace sylva {
namespace {

constexpr int kWarmUps = 10;
constexpr int kRuns = 41;

/// Regrows a tree as an editor would: one generator, and new meshes that replace the last. Processor time includes
/// the kernel's work on fresh memory, but not the time given to other programs.
template <typename MeshLevels>
double medianMilliseconds(const TreeOptions& options, MeshLevels meshLevels) {
  TreeGenerator generator;
  Warnings warnings;
  std::vector<TreeLevel> levels;
  std::array<double, kWarmUps + kRuns> times{};
  for (double& time : times) {
    const std::clock_t start = std::clock();
    generator.grow(options, "bench", warnings);
    levels = meshLevels(generator);
    time = 1000.0 * static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC;
  }
  std::sort(times.begin() + kWarmUps, times.end());
  return times[kWarmUps + kRuns / 2];
}

}  // namespace

void benchTrees(bool json) {
  fmt::print("{}", json ? R"({"presets": [)" : "Preset        Full detail, ms  Three levels, ms  LowPoly, ms\n");
  const char* separator = "";
  for (const std::string_view name : ezTreePresetNames()) {
    const TreeOptions options = presetOptions(name);
    const double full = medianMilliseconds(
        options, [](const TreeGenerator& tree) { return tree.meshLevels(std::span(kEzTreeDetails).first(1)); });
    const double all =
        medianMilliseconds(options, [](const TreeGenerator& tree) { return tree.meshLevels(kEzTreeDetails); });
    const double lowPoly = medianMilliseconds(options, [](const TreeGenerator& tree) { return tree.lowPolyLevels(); });
    if (json) {
      fmt::print("{}\n  {{\"name\": \"{}\", \"lod0_ms\": {:.4f}, \"all_lods_ms\": {:.4f}, \"lowpoly_ms\": {:.4f}}}",
                 separator, name, full, all, lowPoly);
      separator = ",";
    } else {
      fmt::print("{:<14}{:>15.3f}{:>18.3f}{:>13.3f}\n", name, full, all, lowPoly);
    }
  }
  if (json) fmt::print("\n]}}\n");
}

}  // namespace sylva
