#pragma once

#include <algorithm>
#include <cmath>

#include "world/water_field.h"

namespace sylva {

/// In degrees, between the heights a step to each side. `spacing` is the ground's.
template <typename HeightAt>
float slopeOf(const HeightAt& heightAt, vec2 place, float spacing) {
  const float step = std::max(spacing, 0.5F);
  const auto fall = [&](vec2 way) { return heightAt(place - way) - heightAt(place + way); };
  return std::acos(std::min(glm::normalize(vec3(fall({step, 0}), 2 * step, fall({0, step}))).y, 1.0F)) * (180 / kPi);
}

/// What the land is like at each place, before anything grows on it. What it is made from must outlive it.
class Survey {
 public:
  /// A draft of the ground is too coarse to have the true slopes, so it brings a map of them.
  Survey(const Scene& scene, const Ground& ground, const WaterField& water, Image<float> slopes = {});

  [[nodiscard]] const Ground& ground() const { return ground_; }
  [[nodiscard]] const WaterField& water() const { return water_; }

  /// In degrees.
  [[nodiscard]] float slope(vec2 place) const;
  /// Negative in the water, and on a path.
  [[nodiscard]] float waterDistance(vec2 place) const;
  [[nodiscard]] float pathDistance(vec2 place) const;

  /// 1 well within all of a habitat's bounds, and 0 outside any.
  [[nodiscard]] float share(const Habitat& habitat, vec2 place) const;

 private:
  const Scene& scene_;
  const Ground& ground_;
  const WaterField& water_;
  Image<float> slopes_;
  /// Empty if there are no paths.
  Image<float> pathDistances_;
};

}  // namespace sylva
