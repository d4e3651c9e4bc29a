#pragma once

#include <array>
#include <cstdint>
#include <string_view>

#include "foliage/prop_model.h"

namespace sylva {

enum class PropKind { Boulder, Ledge, Log, Stump, Roots };

inline constexpr std::array<std::string_view, 5> kPropNames{"boulder", "ledge", "log", "stump", "roots"};

/// A prop for ground at y = 0, with all its levels. Seeds 1 to 8 cover a kind's range of forms.
PropModel makeProp(PropKind kind, uint32_t seed);

/// A footbridge along X, centred, of trunks whose tops are near y = `radius`. Throws `Error` unless it is 1 to 40 m
/// long and the radius is 0.05 to 1 m.
PropModel makeBridge(float length, float radius, uint32_t seed);

}  // namespace sylva
