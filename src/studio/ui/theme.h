#pragma once

#include "studio/ui/imgui.h"

namespace sylva::studio::ui {

constexpr ImU32 colour(uint32_t rgb, uint32_t alpha = 255) {
  return rgb >> 16U | (rgb & 0xff00U) | (rgb & 0xffU) << 16U | alpha << 24U;
}

constexpr ImU32 withAlpha(ImU32 opaque, uint32_t alpha) { return (opaque & 0xffffffU) | alpha << 24U; }

inline constexpr ImU32 kBackdrop = colour(0x101314);
inline constexpr ImU32 kPanel = colour(0x1a1e20);
inline constexpr ImU32 kControl = colour(0x272d30);
inline constexpr ImU32 kHovered = colour(0x343c40);
inline constexpr ImU32 kChosen = colour(0x46514f);
inline constexpr ImU32 kText = colour(0xe6eae7);
inline constexpr ImU32 kDim = colour(0x97a29d);
inline constexpr ImU32 kAccent = colour(0x8ccb7e);
inline constexpr ImU32 kAmber = colour(0xf0bb62);
inline constexpr ImU32 kRed = colour(0xf07b70);

inline constexpr float kRounding = 5;
inline constexpr float kPadding = 14;

enum class Face { Body, Bold, Small, Title };

ImFont* font(Face face);

void applyTheme();
/// Replaces the atlas's fonts with ones for that many pixels to a point.
void loadFonts(float scale);

}  // namespace sylva::studio::ui
