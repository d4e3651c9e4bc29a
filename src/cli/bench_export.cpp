#include "cli/bench_export.h"

#include <algorithm>
#include <array>
#include <filesystem>

#include "assets/files.h"
#include "assets/tree_export.h"
#include "cli/stopwatch.h"
#include "tree/presets.h"

namespace sylva {

void benchExport(const std::string& preset, bool json) {
  NamedTree tree{"bench", presetOptions(preset.empty() ? "Oak Medium" : preset)};
  tree.options.production = true;
  // It is written and then removed.
  const Draft scratch(std::filesystem::temp_directory_path() / "sylva.glb");
  std::array<double, 8> seconds{};
  for (double& time : seconds) {
    const Stopwatch watch;
    Warnings warnings;
    writeFile(scratch.path(), writeTreeGltf(prepareExport(tree, {}, tree.name, warnings), GltfContainer::Binary,
                                            tree.name, embeddedImages()));
    time = watch.seconds();
  }
  std::sort(seconds.begin() + 1, seconds.end());
  const double warm = seconds[seconds.size() / 2];
  json ? fmt::print("{{\"first_s\": {:.3f}, \"warm_s\": {:.3f}}}\n", seconds[0], warm)
       : fmt::print("First, s  {:.2f}\nWarm, s   {:.2f}\n", seconds[0], warm);
}

}  // namespace sylva
