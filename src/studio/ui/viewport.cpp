#include "studio/ui/viewport.h"

#include "studio/ui/widgets.h"
#include "world/settings.h"

namespace sylva::studio {

Viewport::Viewport(const Camera& shown)
    : corner(ImGui::GetCursorScreenPos()),
      size(glm::max(vec2(ImGui::GetContentRegionAvail()), 1.0F)),
      camera(shown),
      axes(axesOf(glm::normalize(shown.target - shown.position))),
      focalPoints(size.y / (2 * std::tan(toRadians(shown.fov) / 2))) {
  constexpr float kStillPoints = 4;
  const bool released = ImGui::InvisibleButton(
      "view", size,
      ImGuiButtonFlags_MouseButtonLeft | ImGuiButtonFlags_MouseButtonRight | ImGuiButtonFlags_MouseButtonMiddle);
  ui::mark("view");
  hovered = ImGui::IsItemHovered();
  active = ImGui::IsItemActive();
  clicked = released && ImGui::IsMouseReleased(ImGuiMouseButton_Left) &&
            ImGui::GetIO().MouseDragMaxDistanceSqr[ImGuiMouseButton_Left] < kStillPoints * kStillPoints;
}

std::optional<vec2> Viewport::placeOf(const vec3& point) const {
  const vec3 seen = (point - camera.position) * axes;
  if (seen.z > -kNear) return {};
  return corner + size / 2.0F + vec2(-seen.x, seen.y) * (focalPoints / seen.z);
}

vec3 Viewport::rayAt(vec2 place) const {
  const vec2 off = place - corner - size / 2.0F;
  return glm::normalize(axes * vec3(off.x, -off.y, -focalPoints));
}

void Viewport::drawLine(const vec3& from, const vec3& to, ImU32 colour, float width) const {
  const std::optional<vec2> a = placeOf(from);
  const std::optional<vec2> b = placeOf(to);
  if (a && b) ImGui::GetWindowDrawList()->AddLine(*a, *b, colour, width);
}

void Viewport::drawCaption(vec2 at, vec2 anchor, std::string_view text) const {
  constexpr vec2 kInset(9, 5);
  const vec2 plate = glm::min(ui::sizeOf(text, ui::Face::Small) + 2.0F * kInset, size);
  const vec2 low = glm::round(at - anchor * plate);
  ImGui::GetWindowDrawList()->AddRectFilled(low, low + plate, ui::withAlpha(ui::kBackdrop, 200), ui::kRounding);
  ui::drawText(low + kInset, text, ui::kText, ui::Face::Small);
}

vec2 Viewport::dragWith(ImGuiMouseButton button) const {
  return active && ImGui::IsMouseDown(button) ? vec2(ImGui::GetIO().MouseDelta) / size.y : vec2(0);
}

}  // namespace sylva::studio
