#pragma once

#include "world/water_field.h"

namespace sylva {

/// What the land is like at each place, before anything grows on it. What it is made from must outlive it.
class Survey {
 public:
  Survey(const Scene& scene, const Ground& ground, const WaterField& water);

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
  /// Empty if there are no paths.
  Image<float> pathDistances_;
};

}  // namespace sylva
