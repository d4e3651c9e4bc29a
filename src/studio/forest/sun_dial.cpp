#include "studio/forest/sun_dial.h"

#include <fmt/format.h>

#include <cmath>

#include "studio/ui/widgets.h"

namespace sylva::studio {

std::optional<vec2> sunDial(vec2 sun, float facing) {
  constexpr float kRadius = 58;
  constexpr float kMargin = 14;
  constexpr float kLowest = -6;
  ImGui::InvisibleButton("dial", {ui::widthLeft(), 2 * (kRadius + kMargin)});
  ui::mark("sun");
  ui::tooltip("Drag the sun. The middle is overhead, and the top is where you look.");
  const vec2 middle = (vec2(ImGui::GetItemRectMin()) + vec2(ImGui::GetItemRectMax())) / 2.0F;
  std::optional<vec2> dragged;
  if (ImGui::IsItemActive()) {
    const vec2 off = vec2(ImGui::GetMousePos()) - middle;
    dragged = sun = {facing + std::atan2(off.x, -off.y) / toRadians(1),
                     std::max(90 * (1 - glm::length(off) / kRadius), kLowest)};
  }
  const auto placeOf = [&](float bearing, float radius) {
    const float turn = toRadians(bearing - facing);
    return middle + vec2(std::sin(turn), -std::cos(turn)) * radius;
  };
  ImDrawList& canvas = *ImGui::GetWindowDrawList();
  canvas.AddCircleFilled(middle, kRadius, ui::kBackdrop, 48);
  for (const float share : {1.0F / 3, 2.0F / 3, 1.0F}) canvas.AddCircle(middle, kRadius * share, ui::kHovered, 48);
  constexpr std::array<std::string_view, 4> kPoints{"N", "E", "S", "W"};
  for (size_t i = 0; i < kPoints.size(); ++i) {
    const vec2 at =
        placeOf(90.0F * static_cast<float>(i), kRadius + 8) - ui::sizeOf(kPoints[i], ui::Face::Small) / 2.0F;
    ui::drawText(at, kPoints[i], ui::kDim, ui::Face::Small);
  }
  const vec2 at = placeOf(sun.x, kRadius * (1 - sun.y / 90));
  canvas.AddCircleFilled(at, 12, ui::withAlpha(ui::kAmber, 50));
  canvas.AddCircleFilled(at, 6.5F, ui::kAmber);
  ui::drawText(vec2(ImGui::GetItemRectMin()), fmt::format("{:.0f}° up", sun.y), ui::kDim, ui::Face::Small);
  return dragged;
}

}  // namespace sylva::studio
