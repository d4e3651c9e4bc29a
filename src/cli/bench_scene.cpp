#include "cli/bench_scene.h"

#include <algorithm>
#include <cmath>
#include <nlohmann/json.hpp>

#include "cli/allocation_count.h"
#include "cli/stage.h"
#include "cli/stopwatch.h"
#include "world/shots.h"

namespace sylva {
namespace {

using Report = nlohmann::ordered_json;

constexpr double kBenchFrameSeconds = 1.0 / 60;
/// Enough for each frame slot and each shadow cascade to have had its turn.
constexpr int kWarmUpFrames = 4;

double rounded(double value) { return std::round(value * 1000) / 1000; }

/// By nearest rank.
double percentile(std::vector<double> values, double share) {
  std::ranges::sort(values);
  return rounded(values[static_cast<size_t>(std::ceil(share * static_cast<double>(values.size()))) - 1]);
}

Report spread(const std::vector<double>& values) {
  return {{"p50", percentile(values, 0.5)}, {"p99", percentile(values, 0.99)}};
}

int framesOf(const BenchArguments& arguments, const Stage& stage) {
  if (arguments.frames) return *arguments.frames;
  if (stage.device().adapter().isCpu()) return 8;
  if (!arguments.render.flight) return 300;
  return static_cast<int>(std::ceil(flightDuration(stage.request().scene) / kBenchFrameSeconds));
}

/// The time of each frame. A flight's are spread over the whole of it, however few they are.
class Timeline {
 public:
  Timeline(const RenderArguments& arguments, const Scene& scene, int frames)
      : start_(arguments.time), step_(arguments.flight ? flightDuration(scene) / frames : kBenchFrameSeconds) {}

  [[nodiscard]] float at(int frame) const { return static_cast<float>(start_ + frame * step_); }

 private:
  double start_;
  double step_;
};

void measure(const BenchArguments& arguments, Stage& stage, Report& report) {
  const int frames = framesOf(arguments, stage);
  const Timeline timeline(arguments.render, stage.request().scene, frames);
  Renderer& renderer = stage.renderer();
  const std::span<const gpu::PassTime> passes = renderer.waitForSlot();
  std::vector<double> cpu(frames);
  std::vector<double> gpu(frames);
  std::vector<std::vector<double>> byPass(passes.size(), gpu);
  size_t allocations = 0;

  constexpr int kLag = gpu::kFrameSlots;
  for (int frame = -kWarmUpFrames; frame < frames + kLag; ++frame) {
    const size_t allocatedBefore = allocationCount() + stage.device().allocationCount();
    renderer.waitForSlot();
    for (size_t i = 0; frame >= kLag && i < passes.size(); ++i) {
      byPass[i][frame - kLag] = passes[i].milliseconds;
      gpu[frame - kLag] += passes[i].milliseconds;
    }
    const Stopwatch watch;
    const float time = timeline.at(frame);
    renderer.draw(stage.cameraAt(arguments.render, time), time);
    if (frame < 0 || frame >= frames) continue;
    cpu[frame] = watch.milliseconds();
    allocations += allocationCount() + stage.device().allocationCount() - allocatedBefore;
  }

  report["frames"] = frames;
  report["gpu_ms"] = spread(gpu);
  report["gpu_ms"]["most"] = percentile(gpu, 1);
  report["cpu_ms"] = spread(cpu);
  const auto together = [&](const auto& isMember) {
    std::vector<double> sums(frames);
    for (size_t i = 0; i < passes.size(); ++i) {
      if (isMember(passes[i].name)) std::ranges::transform(sums, byPass[i], sums.begin(), std::plus());
    }
    return spread(sums);
  };
  report["shadows_ms"] = together([](const std::string& name) { return name.starts_with("shadow"); });
  report["all_but_rasterizing_ms"] = together(
      [](const std::string& name) { return !name.starts_with("raster") && !name.starts_with("shadow raster"); });
  const auto named = [&](std::initializer_list<std::string_view> names) {
    return together([&](const std::string& name) { return std::ranges::find(names, name) != names.end(); });
  };
  report["soft_light_and_air_ms"] = named({"probes", "occlusion", "volumetrics"});
  report["water_ms"] =
      together([](const std::string& name) { return name.starts_with("water") || name == "air and spray"; });
  report["taa_to_picture_ms"] = named({"taa", "exposure", "glow", "tonemap", "fxaa", "enlarge", "finish"});
  for (size_t i = 0; i < passes.size(); ++i) report["passes"][passes[i].name] = percentile(byPass[i], 0.5);
  report["probes_following_ms"] = named({"probes following"});
  report["allocations_per_frame"] = static_cast<double>(allocations) / frames;
}

/// Apart from the timed frames, since reading a count waits for the device.
void countWork(const BenchArguments& arguments, Stage& stage, Report& report) {
  const int frames = std::min(framesOf(arguments, stage), 64);
  const Timeline timeline(arguments.render, stage.request().scene, frames);
  glm::dvec4 mean(0);
  uint32_t budgetSteps = 0;
  for (int frame = 0; frame < frames; ++frame) {
    const float time = timeline.at(frame);
    stage.renderer().draw(stage.cameraAt(arguments.render, time), time);
    const CullCounts counts = stage.renderer().cullCounts();
    mean +=
        glm::dvec4(counts.candidates, counts.meshlets, counts.casters, counts.bunches) / static_cast<double>(frames);
    budgetSteps = std::max(budgetSteps, counts.errorStep + counts.groveStep);
  }
  report["mean_frame"] = {{"candidates", std::lround(mean.x)},
                          {"meshlets", std::lround(mean.y)},
                          {"shadow_meshlets", std::lround(mean.z)},
                          {"leafy_bunches", std::lround(mean.w)}};
  report["most_budget_steps"] = budgetSteps;
}

/// By the wall clock, since moving the sun waits for the device.
void measureMovingSun(const BenchArguments& arguments, Stage& stage, Report& report) {
  constexpr int kFrames = 30;
  constexpr float kDegreesPerFrame = 0.05F;
  const Request& request = stage.request();
  Environment environment = request.scene.environment;
  if (!environment.sky.empty() || !needsLight(request.options.view) || stage.device().adapter().isCpu()) return;
  Renderer& renderer = stage.renderer();
  const Camera camera = stage.cameraAt(arguments.render, 0);
  std::vector<double> frames;
  for (int frame = 0; frame < kFrames; ++frame) {
    const Stopwatch watch;
    environment.sunAzimuth += kDegreesPerFrame;
    renderer.setEnvironment(environment);
    renderer.draw(camera, 0);
    frames.push_back(watch.milliseconds());
  }
  report["moving_sun_frame_ms"] = percentile(frames, 0.5);
  const Stopwatch watch;
  renderer.still(camera, 0, 1);
  report["probe_bake_for_new_sun_s"] = rounded(watch.seconds());
}

void printTable(const Report& report, int indent = 0) {
  for (const auto& [key, value] : report.items()) {
    const std::string text = value.is_object() ? "" : value.is_string() ? value.get<std::string>() : value.dump();
    fmt::print("{:{}}{:<{}}{}\n", "", indent, key, text.empty() ? 0 : 30 - indent, text);
    if (value.is_object()) printTable(value, indent + 2);
  }
}

}  // namespace

void benchScene(const BenchArguments& arguments) {
  const Stopwatch watch;
  Stage stage(readRequest(arguments.render), {});
  const Request& request = stage.request();
  stage.renderer().lightAbout(stage.cameraAt(arguments.render, static_cast<float>(arguments.render.time)).position);
  const double loadSeconds = watch.seconds();

  Report report{{"device", stage.device().adapter().name},
                {"size", {request.options.size.x, request.options.size.y}},
                {"drawn_size", {request.options.drawnSize().x, request.options.drawnSize().y}},
                {"rasterizer", kRasterizerNames[static_cast<size_t>(stage.renderer().rasterizer())]},
                {"trees", stage.world().treeCount},
                {"distant_trees", stage.world().distantTreeCount}};
  measure(arguments, stage, report);
  countWork(arguments, stage, report);
  report["gpu_memory_mib"] = rounded(static_cast<double>(stage.renderer().memorySize()) / (1U << 20U));
  report["probe_bake_s"] = rounded(stage.renderer().probeSeconds());
  measureMovingSun(arguments, stage, report);
  report["load_s"] = rounded(loadSeconds);
  stage.checkValidation();
  if (arguments.json) {
    fmt::print("{}\n", report.dump(2));
  } else {
    printTable(report);
  }
}

}  // namespace sylva
