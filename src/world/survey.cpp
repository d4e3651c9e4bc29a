#include "world/survey.h"

#include <cmath>

namespace sylva {
namespace {

/// The distance to what a scene does not have: the most that a habitat can name.
constexpr float kNowhere = 1e4F;

/// It thins out over the last `fade` within each bound that is not one of the value's own `limits`.
float within(vec2 bounds, float value, float fade, vec2 limits) {
  fade = std::min(fade, 0.25F * (bounds.y - bounds.x)) + 1e-4F;
  return (bounds.x > limits.x ? glm::smoothstep(0.0F, fade, value - bounds.x) : 1) *
         (bounds.y < limits.y ? glm::smoothstep(0.0F, fade, bounds.y - value) : 1);
}

}  // namespace

Survey::Survey(const Scene& scene, const Ground& ground, const WaterField& water, Image<float> slopes)
    : scene_(scene), ground_(ground), water_(water), slopes_(std::move(slopes)) {
  if (scene.paths.empty()) return;
  const PathMap paths(scene.paths);
  const int samples = ground.heights.width;
  const float reach = 3 + spacingOf(ground);
  pathDistances_ = {samples, samples};
  visitMap(samples, ground.size, [&](ivec2 at, vec2 place) {
    const float distance = paths.distance(place, reach);
    pathDistances_.at(at.x, at.y) = distance < reach - 0.01F ? distance : kNowhere;
  });
  spreadDistances(pathDistances_, spacingOf(ground));
}

float Survey::slope(vec2 place) const {
  if (slopes_.pixels.empty()) return slopeOf([&](vec2 at) { return heightAt(ground_, at); }, place, spacingOf(ground_));
  const ivec2 sample = nearestSample(place, slopes_.width, ground_.size);
  return slopes_.at(sample.x, sample.y);
}

float Survey::waterDistance(vec2 place) const {
  return water_.distances.pixels.empty() ? kNowhere
                                         : std::min(sampleMap(water_.distances, ground_.size, place), kNowhere);
}

float Survey::pathDistance(vec2 place) const {
  return pathDistances_.pixels.empty() ? kNowhere : sampleMap(pathDistances_, ground_.size, place);
}

float Survey::share(const Habitat& habitat, vec2 place) const {
  constexpr vec2 kAny(-kNowhere, kNowhere);
  // A draft cannot tell how much ground lies in a strip beside water or a path, and counts none.
  const float strip = std::min(habitat.waterDistance.y, habitat.pathDistance.y);
  if (!slopes_.pixels.empty() && strip < kNowhere) return 0;
  float share = within(habitat.waterDistance, waterDistance(place), 0.3F, kAny) *
                within(habitat.pathDistance, pathDistance(place), 0.3F, kAny);
  if (share > 0 && habitat.height != kAny) share *= within(habitat.height, heightAt(ground_, place), 2, kAny);
  if (share > 0 && habitat.slope != vec2(0, 90)) share *= within(habitat.slope, slope(place), 4, {0, 90});
  if (share == 0 || habitat.mask.empty()) return share;
  // Like a heightmap's, its longer side spans the terrain.
  const Image<float>& mask = scene_.masks.at(habitat.mask);
  const vec2 cells(mask.width - 1, mask.height - 1);
  return share * glm::clamp(sampleMap(mask, ground_.size, place * (std::max(cells.x, cells.y) / cells)), 0.0F, 1.0F);
}

}  // namespace sylva
