#pragma once

namespace sylva {

/// The cubic that goes from `from` at t = 0 to `to` at t = 1, with the given rates of change there.
template <typename Value>
Value hermite(const Value& from, const Value& fromRate, const Value& to, const Value& toRate, float t) {
  const float s = 1 - t;
  return from + (to - from) * (t * t * (3 - 2 * t)) + (fromRate * s - toRate * t) * (s * t);
}

}  // namespace sylva
