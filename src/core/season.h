#pragma once

#include <array>
#include <cstddef>
#include <string_view>

namespace sylva {

enum class Season { Spring, Summer, Autumn, LateAutumn, Winter };

inline constexpr std::array<std::string_view, 5> kSeasonNames{"spring", "summer", "autumn", "late_autumn", "winter"};

/// A value for each season.
template <typename Value>
struct Seasonal {
  std::array<Value, kSeasonNames.size()> values;

  constexpr const Value& operator[](Season season) const { return values[static_cast<size_t>(season)]; }
};

}  // namespace sylva
