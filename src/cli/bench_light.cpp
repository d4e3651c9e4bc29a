#include "cli/bench_light.h"

#include <nlohmann/json.hpp>

#include "cli/progress_bar.h"
#include "cli/stage.h"
#include "reference/comparison.h"
#include "reference/path_tracer.h"

namespace sylva {
namespace {

constexpr int kPaths = 32;

/// The average of a still's frames, and how many of them showed the sky at each pixel. Like the reference's, and unlike
/// TAA's, a pixel takes nothing from its neighbours.
Image<vec3> drawStill(Renderer& renderer, const Camera& camera, int frames, Image<float>& sky) {
  Image<vec3> mean(sky.width, sky.height);
  renderer.cut();
  for (int frame = 0; frame < frames; ++frame) {
    renderer.draw(camera, 0);
    const Image<uint32_t> ids = renderer.ids();
    const Image<vec3> radiance = renderer.frameRadiance();
    for (size_t i = 0; i < ids.pixels.size(); ++i) {
      sky.pixels[i] += static_cast<float>(ids.pixels[i] == kSkyId);
      mean.pixels[i] += radiance.pixels[i] / static_cast<float>(frames);
    }
  }
  return mean;
}

std::vector<Shot> shotsOf(const RenderArguments& arguments, const Request& request) {
  if (arguments.shot.empty() && !arguments.camera && !request.scene.shots.empty()) return request.scene.shots;
  return {{arguments.camera || arguments.shot.empty() ? "camera" : arguments.shot, request.shot}};
}

}  // namespace

void benchLight(const BenchArguments& arguments) {
  if (arguments.render.flight || !arguments.render.view.empty()) {
    throw Error("`sylva bench light` compares stills of the final and indirect views; leave out --flight and --view");
  }
  RenderArguments wanted = arguments.render;
  wanted.reference = true;
  wanted.settings.insert(wanted.settings.begin(), {"environment.fog_enabled=false", "environment.wind_strength=0",
                                                   "environment.volumetric_fog_enabled=false"});
  Request request = readRequest(wanted);
  request.options.settings.scale = 1;
  request.options.depthOfField = false;
  const Environment& environment = request.scene.environment;
  gpu::Device device = openDevice();
  const World world = request.loadWorld();
  Renderer whole(device, world, environment, request.options, cachedProbes);
  request.options.view = DebugView::Indirect;
  Renderer indirect(device, world, environment, request.options, cachedProbes);

  nlohmann::ordered_json report = nlohmann::ordered_json::array();
  std::string table = fmt::format("{:<12}{:<10}{:>10}{:>16}{:>14}{:>18}\n", "Shot", "Light", "Mean, %", "Median, stops",
                                  "90th, stops", "Brightest, stops");
  for (const Shot& shot : shotsOf(wanted, request)) {
    request.shot = {shot.view.position, shot.view.target, shot.view.fov};
    const Camera camera = request.cameraAt(wanted, world, 0);
    const reference::TracedWorld traced(world, {&camera.position, 1});
    reference::TracedPicture truth =
        tracePicture(world, traced, environment,
                     {camera, request.options.size, wanted.samples.value_or(kPaths), 0, ProgressBar(shot.name)});
    const auto add = [&](const char* light, Renderer& renderer, const Image<vec3>& right) {
      const Image<vec3> drawn = drawStill(renderer, camera, request.samplesOn(device), truth.sky);
      const reference::Comparison found = reference::compare(drawn, right, truth.sky);
      table += fmt::format("{:<12}{:<10}{:>+10.1f}{:>16.2f}{:>14.2f}{:>+18.2f}\n", shot.name, light,
                           100 * found.meanError, found.median, found.ninetieth, found.brightest);
      report.push_back({{"shot", shot.name},
                        {"light", light},
                        {"mean_error", found.meanError},
                        {"median_stops", found.median},
                        {"p90_stops", found.ninetieth},
                        {"brightest_stops", found.brightest}});
    };
    add("all", whole, truth.radiance);
    add("indirect", indirect, truth.indirect);
  }
  checkValidation(device);
  fmt::print("{}", arguments.json ? nlohmann::ordered_json{{"comparisons", report}}.dump(2) + "\n" : table);
}

}  // namespace sylva
