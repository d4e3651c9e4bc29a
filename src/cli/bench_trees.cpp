#include "cli/bench_trees.h"

#include <algorithm>
#include <array>
#include <chrono>

#include "tree/generator.h"
#include "tree/presets.h"

namespace sylva {
namespace {

constexpr int kWarmUps = 10;
constexpr int kRuns = 41;

/// Each run starts with nothing: a new generator and new meshes, which it also frees.
double medianMilliseconds(const TreeOptions& options, std::span<const MeshDetail> details) {
  std::array<double, kWarmUps + kRuns> times{};
  for (double& time : times) {
    const auto start = std::chrono::steady_clock::now();
    {
      TreeGenerator generator;
      Warnings warnings;
      generator.grow(options, "bench", warnings);
      const std::vector<TreeLevel> levels = generator.meshLevels(details);
    }
    time = std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start).count();
  }
  std::sort(times.begin() + kWarmUps, times.end());
  return times[kWarmUps + kRuns / 2];
}

}  // namespace

void benchTrees(bool json) {
  fmt::print("{}", json ? R"({"presets": [)" : "Preset        Full detail, ms  Three levels, ms\n");
  const char* separator = "";
  for (const std::string_view name : presetNames()) {
    const TreeOptions options = presetOptions(name);
    const double full = medianMilliseconds(options, std::span(kEzTreeDetails).first(1));
    const double all = medianMilliseconds(options, kEzTreeDetails);
    if (json) {
      fmt::print("{}\n  {{\"name\": \"{}\", \"lod0_ms\": {:.4f}, \"all_lods_ms\": {:.4f}}}", separator, name, full,
                 all);
      separator = ",";
    } else {
      fmt::print("{:<14}{:>15.3f}{:>18.3f}\n", name, full, all);
    }
  }
  if (json) fmt::print("\n]}}\n");
}

}  // namespace sylva
