#pragma once

#include <functional>
#include <map>

namespace sylva {

/// A film's automatic exposure. It meters the flight at fixed moments and averages those about each frame, so a frame's
/// exposure does not depend on which frames were drawn before it.
class FilmExposure {
 public:
  /// `meter` gives the stops that the picture at a time asks for, and `speed` is `Response::autoExposureSpeed`.
  FilmExposure(std::function<float(double)> meter, float speed) : meter_(std::move(meter)), speed_(speed) {}

  float stopsAt(double seconds);

 private:
  std::function<float(double)> meter_;
  float speed_;
  std::map<int, float> readings_;
};

}  // namespace sylva
