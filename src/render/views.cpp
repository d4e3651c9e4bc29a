#include "render/views.h"

#include <bit>
#include <cmath>
#include <glm/matrix.hpp>
#include <utility>

#include "core/noise.h"

namespace sylva::render {
namespace {

/// Shadows are soft, so their levels may be this much coarser than the camera's.
constexpr float kShadowErrorFactor = 2;
/// In the near cascades a tree strays by no more than this many metres for each of the tier's pixels, however far away
/// it is. At `high` that keeps every leaf in its place, and so every sunfleck.
constexpr float kSunfleckError = 0.022F;
/// Casters' levels are those of this lens, so that a zoom changes no shadow.
constexpr float kShadowFov = 55;
/// The far shadows are drawn again once the sun has moved by this many degrees.
constexpr float kFarShadowTurn = 0.1F;
/// A far shadow moves by this share of its half width at a time, and takes this many frames over it.
constexpr float kFarShadowStride = 0.2F;
constexpr int kDraftStrips = 16;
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

/// Sets the matrix and the planes from the functions that give a point's clip x, y, z and w.
void project(View& view, const vec4& x, const vec4& y, const vec4& z, const vec4& w, const vec4& lastPlane) {
  view.toClip = transpose(mat4(x, y, z, w));
  const std::array planes{w + x, w - x, w + y, w - y, lastPlane};
  for (size_t i = 0; i < planes.size(); ++i) view.planes[i] = planes[i] / length(vec3(planes[i]));
}

/// Cascade 0 is due in every frame, 1 in every second, and the others in every fourth: two in each frame.
bool isDue(uint32_t cascade, uint32_t frame) {
  if (cascade < 2) return cascade == 0 || frame % 2 == 0;
  return frame % 4 == (cascade == 2 ? 1 : 3);
}

}  // namespace

uint32_t jitterLength(float scale) {
  return std::bit_ceil(static_cast<uint32_t>(std::ceil(8 / (scale * scale) - 0.1F)));
}

FramePlanner::FramePlanner(const RenderOptions& options, const Environment& environment, const vec3& toSun,
                           const vec3& low, const vec3& high)
    : options_(options), sunAxes_(axesOf(-toSun)), low_(low), high_(high) {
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
  environment_.shadowMaxDistance = shadowDistanceOf(environment, options_.tier());
}

void FramePlanner::reshape() {
  farShadowsSun_.reset();
  cut({});
}

void FramePlanner::setSun(const vec3& toSun) {
  sunAxes_ = axesOf(-toSun);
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

  planCascades(camera, still);
  planFarShadows(camera);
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

void FramePlanner::planCascades(const Camera& camera, bool still) {
  const vec3 forward = normalize(camera.target - camera.position);
  const Tier tier = options_.tier();
  for (uint32_t i = 0; i < tier.cascades; ++i) {
    View& view = frame_.views[1 + i];
    cascadeIsStale_[i] = cascadeIsStale_[i] || !still;
    view.drawn = framesSinceCut_ == 0 || (cascadeIsStale_[i] && isDue(i, framesSinceCut_));
    if (!view.drawn) continue;
    cascadeIsStale_[i] = false;

    // The sphere holds a wide lens's view up to the cascade's end, with room for the camera's travel until the next
    // draw. Neither turning nor zooming changes its size.
    const float radius = 0.85F * cascadeEnd(i, tier.cascades) * environment_.shadowMaxDistance;
    view = shadowView(camera.position + forward * (radius / 2), vec2(radius), radius);
    view.errorPerMetre = options_.errorPerMetre(kShadowFov) * kShadowErrorFactor;
    if (i < kCascadesWithCover) view.maxError = kSunfleckError * tier.errorPixels;
    view.drawsCover = i < kCascadesWithCover;
    if (view.drawsCover && frame_.forcedLevel < 0) view.leafReach = options_.leafReach(kShadowFov);
  }
}

void FramePlanner::planFarShadows(const Camera& camera) {
  View& whole = frame_.views[kViews - 1];
  const vec3 toSun = sunAxes_[2];
  const bool first = framesSinceCut_ == 0 && !resumes_;
  const float leeway = first ? 0 : toRadians(kFarShadowTurn);
  const bool turned = !farShadowsSun_ || distance(*farShadowsSun_, toSun) > leeway;
  whole.drawn = turned;
  if (turned) {
    const vec3 half = (high_ - low_) / 2.0F;
    const vec3 extent(dot(abs(sunAxes_[0]), half), dot(abs(sunAxes_[1]), half), dot(abs(sunAxes_[2]), half));
    whole = shadowView(low_ + half, vec2(extent) * 1.15F + 1.0F, extent.z);
    farShadowsSun_ = toSun;
  }
  for (uint32_t i = 0; i < kMovingFarShadows; ++i) {
    View& view = frame_.views[1 + kCascades + i];
    view.drawn = 0;
    if (!first && !turned && distance(farShadowMiddles_[i], camera.position) < farShadowReach(i) / 2) continue;
    farShadowMiddles_[i] = farShadowMiddle(i, camera.position);
    view = farShadowView(i);
    if (drafted_ == i) stripsLeft_ = 0;
  }
  if (!options_.hurried) planDraft(camera);
}

void FramePlanner::planDraft(const Camera& camera) {
  View& draft = frame_.views[kDraftView];
  for (uint32_t i = 0; i < kMovingFarShadows && stripsLeft_ == 0; ++i) {
    // It lags a little, so that a camera which hovers on a border does not keep it busy.
    const vec3 off = abs(camera.position - farShadowMiddles_[i]);
    if (std::max({off.x, off.y, off.z}) < 0.55F * kFarShadowStride * farShadowReach(i)) continue;
    farShadowMiddles_[i] = farShadowMiddle(i, camera.position);
    draft = farShadowView(i);
    drafted_ = i;
    stripsLeft_ = draft.drawn ? kDraftStrips : 0;
  }
  draft.drawn = stripsLeft_ > 0;
  frame_.draftedView = 0;
  if (!draft.drawn) return;
  --stripsLeft_;
  frame_.draftRows = ivec2(stripsLeft_, stripsLeft_ + 1) * options_.shadowSize() / kDraftStrips;
  const vec2 bounds = vec2(frame_.draftRows) * (2 / draft.size.y) - 1.0F;
  const vec4 y = transpose(draft.toClip)[1];
  draft.planes[2] = (y - vec4(0, 0, 0, bounds.x)) / length(vec3(y));
  draft.planes[3] = (vec4(0, 0, 0, bounds.y) - y) / length(vec3(y));
  if (stripsLeft_ > 0) return;
  frame_.draftedView = 1 + kCascades + drafted_;
  frame_.views[frame_.draftedView] = draft;
  frame_.views[frame_.draftedView].drawn = 0;
}

float FramePlanner::farShadowReach(uint32_t which) const {
  return (which == 0 ? 2.25F : 9) * environment_.shadowMaxDistance;
}

vec3 FramePlanner::farShadowMiddle(uint32_t which, const vec3& eye) const {
  const float stride = kFarShadowStride * farShadowReach(which);
  return round(eye / stride) * stride;
}

View FramePlanner::farShadowView(uint32_t which) const {
  const View view = shadowView(farShadowMiddles_[which], vec2(farShadowReach(which)), farShadowReach(which));
  if (which > 0 && options_.hurried) return {};
  return which == 0 || 1.5F * view.metresPerPixel < frame_.views[kViews - 1].metresPerPixel ? view : View{};
}

View FramePlanner::shadowView(const vec3& near, vec2 halfSize, float depthBeyond) const {
  const vec3 toSun = sunAxes_[2];
  const float toWorldsEdge = dot(toSun, (low_ + high_) / 2.0F - near) + dot(abs(toSun), high_ - low_) / 2;
  const auto size = static_cast<float>(options_.shadowSize());
  View view{.origin = near,
            .size = vec2(size),
            .focal = 1.0F / halfSize,
            .metresPerPixel = 2 * std::max(halfSize.x, halfSize.y) / size,
            .depthRange = depthBeyond + std::max(toWorldsEdge, 0.0F) + 1,
            .drawn = 1};
  view.minError = view.metresPerPixel;
  // Far from the world's origin, a float could not tell where in its texel the view's own lies.
  const auto clipAlong = [&](const vec3& axis) {
    const double texels = dot(glm::dvec3(axis), glm::dvec3(near)) * size / 2;
    return vec4(axis, (texels - std::round(texels)) * 2 / size);
  };
  const vec4 z = vec4(toSun, depthBeyond) / view.depthRange;
  project(view, clipAlong(sunAxes_[0] * view.focal.x), clipAlong(-sunAxes_[1] * view.focal.y), z, {0, 0, 0, 1}, z);
  return view;
}

}  // namespace sylva::render
