#include "cli/bench_trees.h"

#include <algorithm>
#include <array>
#include <ctime>

#include "cli/allocation_count.h"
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

/// What regrowing a tree allocates, beyond one block for each of its meshes' streams.
size_t spareAllocations(TreeOptions options, bool production) {
  options.production = production;
  TreeGenerator generator;
  Warnings warnings;
  size_t allocations = 0;
  for (int run = 0; run < 2; ++run) {
    const size_t before = allocationCount();
    generator.grow(options, "bench", warnings);
    const TreeLevel level = generator.mesh();
    allocations = allocationCount() - before;
    for (const Mesh* m : {&level.bark, &level.leaves, &level.trellis}) {
      for (const size_t size : {m->positions.size(), m->normals.size(), m->uvs.size(), m->sway.size(),
                                m->indices.size(), m->colours.size(), m->branchPivots.size(), m->twigPivots.size()})
        allocations -= size > 0 ? 1 : 0;
    }
  }
  return allocations;
}

}  // namespace

void benchTrees(bool json) {
  fmt::print("{}", json ? R"({"presets": [)"
                        : "Preset        Full detail, ms  Three levels, ms  LowPoly, ms  Spare allocations\n");
  const char* separator = "";
  for (const std::string_view name : ezTreePresetNames()) {
    const TreeOptions options = presetOptions(name);
    const double full = medianMilliseconds(
        options, [](const TreeGenerator& tree) { return tree.meshLevels(std::span(kEzTreeDetails).first(1)); });
    const double all =
        medianMilliseconds(options, [](const TreeGenerator& tree) { return tree.meshLevels(kEzTreeDetails); });
    const double lowPoly = medianMilliseconds(options, [](const TreeGenerator& tree) { return tree.lowPolyLevels(); });
    const size_t spare = spareAllocations(options, false) + spareAllocations(options, true);
    if (json) {
      fmt::print(
          "{}\n  {{\"name\": \"{}\", \"lod0_ms\": {:.4f}, \"all_lods_ms\": {:.4f}, \"lowpoly_ms\": {:.4f}, "
          "\"spare_allocations\": {}}}",
          separator, name, full, all, lowPoly, spare);
      separator = ",";
    } else {
      fmt::print("{:<14}{:>15.3f}{:>18.3f}{:>13.3f}{:>19}\n", name, full, all, lowPoly, spare);
    }
  }
  if (json) fmt::print("\n]}}\n");
}

}  // namespace sylva
