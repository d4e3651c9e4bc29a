#include "cli/bench_sketch.h"

#include <algorithm>

#include "assets/scene_loader.h"
#include "cli/stage.h"
#include "cli/stopwatch.h"
#include "studio/tree/sketch.h"
#include "studio/work/document.h"
#include "tree/presets.h"
#include "world/portrait.h"

namespace sylva {
namespace {

constexpr int kRuns = 101;

/// From the change of an option to its mesh on the device, sorted.
std::vector<double> millisecondsOf(gpu::Device& device, const std::string& name, const TreeOptions& options) {
  const Scene scene = portraitScene(options, 1, name);
  Warnings warnings;
  const World world = loadWorld(scene, tierOf(Quality::Low).textureSize, warnings);
  Renderer renderer(device, world, scene.environment,
                    {.size = {64, 64}, .view = DebugView::Albedo, .sketchVertices = studio::kSketchVertices});
  studio::Document document = studio::Document::ofTree(name, options);
  std::vector<double> times(kRuns);
  for (int run = 0; run < kRuns; ++run) {
    const Stopwatch watch;
    document.change({{"branch.angle.1", options.branch.angle[1] + 0.1 * (run + 1)}});
    if (!renderer.sketch(world, studio::Sketch(document.treeToGrow(), name).tree))
      throw Error("{}: it is too large to sketch", name);
    times[run] = watch.milliseconds();
  }
  std::ranges::sort(times);
  return times;
}

}  // namespace

void benchSketch(const std::string& preset, bool json) {
  TreeOptions options = presetOptions(preset.empty() ? "Oak Medium" : preset);
  const std::string name(findPresetName(preset).value_or("Oak Medium"));
  gpu::Device device = openDevice();
  nlohmann::ordered_json report{{"device", device.adapter().name}, {"preset", name}};
  std::string table = fmt::format("{:<14}{:>10}{:>10}\n", name, "p50, ms", "p99, ms");
  for (const char* look : {"bare", "production", "lowpoly"}) {
    options.production = look == std::string_view("production");
    options.style = look == std::string_view("lowpoly") ? TreeStyle::LowPoly : TreeStyle::Realistic;
    const std::vector<double> times = millisecondsOf(device, name, options);
    report[fmt::format("{}_ms", look)] = {{"p50", times[kRuns / 2]}, {"p99", times[kRuns - 2]}};
    table += fmt::format("{:<14}{:>10.2f}{:>10.2f}\n", look, times[kRuns / 2], times[kRuns - 2]);
  }
  checkValidation(device);
  fmt::print("{}", json ? report.dump(2) + "\n" : table);
}

}  // namespace sylva
