#include "render/scaling_match.h"

#include <cmath>

#include "core/colour.h"

namespace sylva {
namespace {

constexpr float kFrameSeconds = 1.0F / 60;

/// Encoded values in 0..1, from squares of `side` pixels that are averaged as light.
std::vector<vec3> valuesOf(const Image<Rgba8>& picture, int side = 1) {
  Image<vec3> sums(picture.width / side, picture.height / side);
  for (int y = 0; y < picture.height; ++y) {
    for (int x = 0; x < picture.width; ++x) {
      for (int i = 0; i < 3; ++i) sums.at(x / side, y / side)[i] += srgbToLinear(picture.at(x, y)[i] / 255.0F);
    }
  }
  for (vec3& sum : sums.pixels) sum = shading::encodeSrgb(sum / static_cast<float>(side * side));
  return sums.pixels;
}

std::vector<vec3> difference(std::vector<vec3> values, const std::vector<vec3>& less) {
  for (size_t i = 0; i < values.size(); ++i) values[i] -= less[i];
  return values;
}

double decibelsOf(const std::vector<vec3>& errors) {
  double squares = 0;
  for (const vec3& error : errors) squares += dot(error, error) / 3;
  return -10 * std::log10(squares / static_cast<double>(errors.size()));
}

}  // namespace

std::vector<ScalingMatch> matchScalings(gpu::Device& device, const World& world, const Environment& environment,
                                        RenderOptions options, std::span<const RenderSettings> rivals,
                                        const std::function<Camera(float)>& cameraAt, float time,
                                        const ProbeStore& store) {
  const auto cleanCameraAt = [&](float when) {
    Camera camera = cameraAt(when);
    camera.effects = {};
    return camera;
  };
  const auto stillAt = [&](Renderer& renderer, float when, int samples) {
    return renderer.still(cleanCameraAt(when), when, samples, cameraAt(when - kFadeSeconds).position);
  };
  float stops = 0;
  std::array<std::vector<vec3>, 2> truths;
  {
    RenderOptions doubled = options;
    doubled.size *= 2;
    doubled.supersampling = 2;
    doubled.settings = {.quality = options.settings.quality, .scale = 1};
    Renderer renderer(device, world, environment, doubled, store);
    truths[1] = valuesOf(stillAt(renderer, time, 64), 2);
    stops = renderer.meteredStops();
    renderer.holdExposure(stops);
    truths[0] = valuesOf(stillAt(renderer, time - kFrameSeconds, 64), 2);
  }

  std::vector<ScalingMatch> matches;
  for (const RenderSettings& settings : rivals) {
    options.settings = settings;
    Renderer renderer(device, world, environment, options, store);
    renderer.holdExposure(stops);
    const double still = decibelsOf(difference(valuesOf(stillAt(renderer, time, 16)), truths[1]));
    std::array<std::vector<vec3>, 2> errors;
    renderer.cut();
    for (int frame = -22; frame < 2; ++frame) {
      const float when = time + static_cast<float>(frame - 1) * kFrameSeconds;
      renderer.draw(cleanCameraAt(when), when);
      if (frame >= 0) errors[frame] = difference(valuesOf(renderer.picture()), truths[frame]);
    }
    matches.push_back({still, decibelsOf(errors[1]), decibelsOf(difference(errors[1], errors[0]))});
  }
  return matches;
}

}  // namespace sylva
