#include "render/views.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <utility>

#include "core/noise.h"
#include "render/projection.h"

namespace sylva::render {
namespace {

constexpr float kHurriedCover = 0.3F;
/// While things move, the picture is a running average of about this many frames.
constexpr uint32_t kMovingAverage = 10;
/// At rest it takes this many and no more, since one more glint of the sun would still show.
constexpr uint32_t kSettledAverage = 60;

float halton(uint32_t index, uint32_t base) {
  float value = 0;
  for (float digit = 1; index > 0; index /= base) {
    digit /= static_cast<float>(base);
    value += digit * static_cast<float>(index % base);
  }
  return value;
}

}  // namespace

uint32_t jitterLength(float scale) {
  return std::bit_ceil(static_cast<uint32_t>(std::ceil(8 / (scale * scale) - 0.1F)));
}

FramePlanner::FramePlanner(const RenderOptions& options, const Environment& environment, const vec3& toSun,
                           const vec3& low, const vec3& high)
    : options_(options), shadows_(options, toSun, low, high) {
  frame_.forcedLevel = options.settings.forceLevel;
  frame_.groveErrors = options.groveErrors;
  // Shaders read the size of every shadow map from the first, even if there are no cascades.
  frame_.views[1].size = vec2(static_cast<float>(options.shadowSize()));
  frame_.coverShare = options.hurried ? kHurriedCover : 1;
  frame_.drawnScale = static_cast<float>(options.drawnSize().y) / static_cast<float>(options.size.y);
  setEnvironment(environment);
}

void FramePlanner::cut(const std::optional<vec3>& cameFrom, uint32_t samples) {
  samples_ = samples;
  framesSinceCut_ = 0;
  cameFrom_ = cameFrom;
  resumes_ = false;
}

void FramePlanner::resume() {
  cut({});
  resumes_ = true;
}

void FramePlanner::setEnvironment(const Environment& environment) {
  environment_ = environment;
  shadows_.setEnvironment(environment);
}

void FramePlanner::reshape() {
  shadows_.reshape();
  cut({});
}

void FramePlanner::setSun(const vec3& toSun) {
  shadows_.setSun(toSun);
  relight();
}

void FramePlanner::forceLevel(int level) {
  frame_.forcedLevel = level;
  reshape();
}

vec3 FramePlanner::trailingEye(const Camera& camera, bool moved) {
  if (framesSinceCut_ == 0) {
    trail_.fill(cameFrom_.value_or(camera.position));
  } else if (moved) {
    cameFrom_.reset();
  }
  return cameFrom_ ? *cameFrom_ : std::exchange(trail_[framesSinceCut_ % kFadeFrames], camera.position);
}

const FrameData& FramePlanner::plan(const Camera& camera, float time) {
  const bool first = framesSinceCut_ == 0;
  const bool sameCamera = camera.position == lastCamera_.position && camera.target == lastCamera_.target &&
                          camera.fov == lastCamera_.fov && camera.focus == lastCamera_.focus;
  const vec3 eye = trailingEye(camera, !sameCamera);
  const Wind wind = windOf(environment_, time);
  const bool sameWind =
      wind.direction == frame_.wind.direction && wind.strength == frame_.wind.strength && wind.time == frame_.wind.time;
  const bool still = !std::exchange(relit_, false) && !first && sameCamera && sameWind && eye == frame_.trailingEye;
  frame_.trailingEye = eye;
  lastCamera_ = camera;

  const bool temporal = options_.isTemporal();
  framesAveraged_ = first || !temporal ? 1 : framesAveraged_ + 1;
  if (!still) framesAveraged_ = std::min(framesAveraged_, kMovingAverage);
  frame_.blend = framesAveraged_ > std::max(samples_, kSettledAverage) ? 0 : 1 / static_cast<float>(framesAveraged_);
  frame_.still = still;
  frame_.noiseIndex = temporal ? framesSinceCut_ % 1024 : 0;
  movedSinceCut_ = !first && (movedSinceCut_ || !still);
  frame_.flows = time != frame_.time;
  planLens(camera, time);
  frame_.time = time;

  frame_.previousCamera = frame_.views[0];
  frame_.previousWind = frame_.wind;
  planCamera(camera);
  frame_.wind = wind;
  if (first) {
    frame_.previousCamera = frame_.views[0];
    frame_.previousWind = frame_.wind;
  }

  shadows_.planCascades(frame_, camera, framesSinceCut_);
  shadows_.planFarShadows(frame_, camera, first && !resumes_);
  ++framesSinceCut_;
  return frame_;
}

void FramePlanner::planCamera(const Camera& camera) {
  const mat3 axes = axesOf(normalize(camera.target - camera.position));
  const vec2 size(options_.drawnSize());
  const float focal = 1 / std::tan(toRadians(camera.fov) / 2);
  const uint32_t sample = frame_.still ? frame_.noiseIndex : frame_.noiseIndex % jitterLength(frame_.drawnScale);

  View& view = frame_.views[0];
  view = {.origin = camera.position,
          .near = kNear,
          .size = size,
          .focal = {focal * size.y / size.x, focal},
          .jitter = glm::fract(vec2(halton(sample, 2), halton(sample, 3)) + 0.5F) - 0.5F,
          .metresPerPixel = 2 / (focal * size.y),
          .drawn = 1,
          .drawsCover = 1};
  view.errorPerMetre = options_.errorPerMetre(camera.fov);
  if (frame_.forcedLevel < 0) view.leafReach = options_.leafReach(camera.fov);
  const vec4 w(-axes[2], 0);
  const vec2 shift = 2.0F * view.jitter / size;
  project(view, vec4(axes[0] * view.focal.x, 0) + shift.x * w, vec4(-axes[1] * view.focal.y, 0) + shift.y * w,
          {0, 0, 0, kNear}, w, {-axes[2], -kNear});

  const vec3 across = axes[0] * view.metresPerPixel;
  const vec3 down = -axes[1] * view.metresPerPixel;
  const vec2 centre = size / 2.0F + view.jitter;
  frame_.pixelToRay = {across, down, -axes[2] - across * centre.x - down * centre.y};
}

void FramePlanner::planLens(const Camera& camera, float time) {
  const Response& response = environment_.response;
  const float elapsed = time - frame_.time;
  const float seconds = elapsed > 0 ? elapsed : 1.0F / 60;
  const bool meters = response.autoExposure && !heldStops_;
  const float adaptation = movedSinceCut_ ? 1 - std::exp(-response.autoExposureSpeed * seconds) : 1;
  const DepthOfField& focus = camera.focus;
  const FilmEffects& effects = camera.effects;
  const float near = focus.nearEnabled ? focus.nearDistance : 0;
  const float far = focus.farEnabled ? focus.farDistance : 2 * kSkyRange;
  frame_.lens = {
      .film = filmOf(response),
      .exposure = exposureOf(response, camera),
      .adaptation = meters ? adaptation : -1,
      .heldStops = response.autoExposure ? heldStops_.value_or(0) : 0,
      .focus = {near - focus.nearTransition, near, far, far + (focus.farEnabled ? focus.farTransition : far)},
      .blurRadius = focus.amount * 64 * static_cast<float>(options_.drawnSize().y) / 1080,
      .glowIntensity = response.glow.intensity,
      .glowStrength = response.glow.strength,
      .glowThreshold = response.glow.threshold,
      .vignette = {effects.vignetteIntensity, effects.vignetteRoundness},
      .grain = {effects.grainIntensity, effects.grainSize},
      // The grain rests with the picture.
      .grainSeed = frame_.still ? frame_.lens.grainSeed : hash(std::bit_cast<uint32_t>(time)),
      .aberration = effects.aberration,
      // TAA at the finished size blurs far less than an enlargement does.
      .sharpness = std::exp2(-options_.settings.sharpness) * (options_.blendedSize() == options_.size ? 0.55F : 1)};
}

}  // namespace sylva::render
