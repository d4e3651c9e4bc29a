#include "cli/bench_scaling.h"

#include <nlohmann/json.hpp>

#include "cli/stage.h"
#include "render/scaling_match.h"

namespace sylva {

void benchScaling(const BenchArguments& arguments) {
  const RenderArguments& wanted = arguments.render;
  if (!wanted.view.empty()) throw Error("`sylva bench scaling` compares finished pictures; leave out --view");
  const Request request = readRequest(wanted);
  gpu::Device device = openDevice();
  const World world = request.loadWorld();
  const auto time = static_cast<float>(wanted.time);
  const auto cameraAt = [&](float when) {
    Camera camera = request.cameraAt(wanted, world, when);
    if (wanted.flight) return camera;
    // A shot is walked past, sideways.
    const vec3 step = axesOf(normalize(camera.target - camera.position))[0] * (1.5F * (when - time));
    camera.position += step;
    camera.target += step;
    return camera;
  };

  constexpr std::array kNames{"native", "taau", "fsr", "bilinear"};
  std::vector rivals(kNames.size(), request.options.settings);
  rivals[0].scale = 1;
  rivals[1].scaling = Scaling::Taau;
  rivals[2].scaling = Scaling::Fsr;
  rivals[3].scaling = Scaling::Bilinear;
  const std::vector<ScalingMatch> matches =
      matchScalings(device, world, request.scene.environment, request.options, rivals, cameraAt, time, cachedProbes);
  checkValidation(device);

  nlohmann::ordered_json report;
  std::string table = fmt::format("{:<10}{:>12}{:>12}{:>12}\n", "Mode", "Still, dB", "Moving, dB", "Change, dB");
  for (size_t i = 0; i < kNames.size(); ++i) {
    const auto [still, moving, change] = matches[i];
    table += fmt::format("{:<10}{:>12.2f}{:>12.2f}{:>12.2f}\n", kNames[i], still, moving, change);
    report[kNames[i]] = {{"still_db", still}, {"moving_db", moving}, {"change_db", change}};
  }
  fmt::print("{}", arguments.json ? report.dump(2) + "\n" : table);
}

}  // namespace sylva
