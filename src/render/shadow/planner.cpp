#include "render/shadow/planner.h"

#include <algorithm>
#include <cmath>

#include "render/projection.h"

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

/// Cascade 0 is due in every frame, 1 in every second, and the others in every fourth: two in each frame.
bool isDue(uint32_t cascade, uint32_t frame) {
  if (cascade < 2) return cascade == 0 || frame % 2 == 0;
  return frame % 4 == (cascade == 2 ? 1 : 3);
}

}  // namespace

ShadowPlanner::ShadowPlanner(const RenderOptions& options, const vec3& toSun, const vec3& low, const vec3& high)
    : options_(options), sunAxes_(axesOf(-toSun)), low_(low), high_(high) {}

void ShadowPlanner::planCascades(FrameData& frame, const Camera& camera, uint32_t framesSinceCut) {
  const vec3 forward = normalize(camera.target - camera.position);
  const Tier tier = options_.tier();
  for (uint32_t i = 0; i < tier.cascades; ++i) {
    View& view = frame.views[1 + i];
    cascadeIsStale_[i] = cascadeIsStale_[i] || !frame.still;
    view.drawn = framesSinceCut == 0 || (cascadeIsStale_[i] && isDue(i, framesSinceCut));
    if (!view.drawn) continue;
    cascadeIsStale_[i] = false;

    // The sphere holds a wide lens's view up to the cascade's end, with room for the camera's travel until the next
    // draw. Neither turning nor zooming changes its size.
    const float radius = 0.85F * cascadeEnd(i, tier.cascades) * distance_;
    view = shadowView(camera.position + forward * (radius / 2), vec2(radius), radius);
    view.errorPerMetre = options_.errorPerMetre(kShadowFov) * kShadowErrorFactor;
    if (i < kCascadesWithCover) view.maxError = kSunfleckError * tier.errorPixels;
    view.drawsCover = i < kCascadesWithCover;
    if (view.drawsCover && frame.forcedLevel < 0) view.leafReach = options_.leafReach(kShadowFov);
  }
}

void ShadowPlanner::planFarShadows(FrameData& frame, const Camera& camera, bool afresh) {
  View& whole = frame.views[kViews - 1];
  const vec3 toSun = sunAxes_[2];
  const float leeway = afresh ? 0 : toRadians(kFarShadowTurn);
  const bool turned = !farShadowsSun_ || distance(*farShadowsSun_, toSun) > leeway;
  whole.drawn = turned;
  if (turned) {
    const vec3 half = (high_ - low_) / 2.0F;
    const vec3 extent(dot(abs(sunAxes_[0]), half), dot(abs(sunAxes_[1]), half), dot(abs(sunAxes_[2]), half));
    whole = shadowView(low_ + half, vec2(extent) * 1.15F + 1.0F, extent.z);
    farShadowsSun_ = toSun;
  }
  for (uint32_t i = 0; i < kMovingFarShadows; ++i) {
    View& view = frame.views[1 + kCascades + i];
    view.drawn = 0;
    if (!afresh && !turned && distance(farShadowMiddles_[i], camera.position) < farShadowReach(i) / 2) continue;
    farShadowMiddles_[i] = farShadowMiddle(i, camera.position);
    view = farShadowView(frame, i);
    if (drafted_ == i) stripsLeft_ = 0;
  }
  if (!options_.hurried) planDraft(frame, camera);
}

void ShadowPlanner::planDraft(FrameData& frame, const Camera& camera) {
  View& draft = frame.views[kDraftView];
  for (uint32_t i = 0; i < kMovingFarShadows && stripsLeft_ == 0; ++i) {
    // It lags a little, so that a camera which hovers on a border does not keep it busy.
    const vec3 off = abs(camera.position - farShadowMiddles_[i]);
    if (std::max({off.x, off.y, off.z}) < 0.55F * kFarShadowStride * farShadowReach(i)) continue;
    farShadowMiddles_[i] = farShadowMiddle(i, camera.position);
    draft = farShadowView(frame, i);
    drafted_ = i;
    stripsLeft_ = draft.drawn ? kDraftStrips : 0;
  }
  draft.drawn = stripsLeft_ > 0;
  frame.draftedView = 0;
  if (!draft.drawn) return;
  --stripsLeft_;
  frame.draftRows = ivec2(stripsLeft_, stripsLeft_ + 1) * options_.shadowSize() / kDraftStrips;
  const vec2 bounds = vec2(frame.draftRows) * (2 / draft.size.y) - 1.0F;
  const vec4 y = transpose(draft.toClip)[1];
  draft.planes[2] = (y - vec4(0, 0, 0, bounds.x)) / length(vec3(y));
  draft.planes[3] = (vec4(0, 0, 0, bounds.y) - y) / length(vec3(y));
  if (stripsLeft_ > 0) return;
  frame.draftedView = 1 + kCascades + drafted_;
  frame.views[frame.draftedView] = draft;
  frame.views[frame.draftedView].drawn = 0;
}

float ShadowPlanner::farShadowReach(uint32_t which) const { return (which == 0 ? 2.25F : 9) * distance_; }

vec3 ShadowPlanner::farShadowMiddle(uint32_t which, const vec3& eye) const {
  const float stride = kFarShadowStride * farShadowReach(which);
  return round(eye / stride) * stride;
}

View ShadowPlanner::farShadowView(const FrameData& frame, uint32_t which) const {
  const View view = shadowView(farShadowMiddles_[which], vec2(farShadowReach(which)), farShadowReach(which));
  if (which > 0 && options_.hurried) return {};
  return which == 0 || 1.5F * view.metresPerPixel < frame.views[kViews - 1].metresPerPixel ? view : View{};
}

View ShadowPlanner::shadowView(const vec3& near, vec2 halfSize, float depthBeyond) const {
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
