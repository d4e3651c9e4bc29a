#include "world/film_exposure.h"

#include <algorithm>
#include <cmath>

namespace sylva {

float FilmExposure::stopsAt(double seconds) {
  // There are `speed_` readings a second, and a cubic B-spline joins them.
  const double place = seconds * speed_;
  const int before = static_cast<int>(std::floor(place));
  double stops = 0;
  for (int i = before - 1; i <= before + 2; ++i) {
    const auto [reading, isNew] = readings_.try_emplace(i, 0.0F);
    if (isNew) reading->second = meter_(i / static_cast<double>(speed_));
    const double off = std::abs(place - i);
    stops += reading->second * (std::pow(2 - off, 3) - 4 * std::pow(std::max(1 - off, 0.0), 3)) / 6;
  }
  return static_cast<float>(stops);
}

}  // namespace sylva
