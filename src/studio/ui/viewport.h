#pragma once

#include <optional>

#include "studio/ui/imgui.h"
#include "world/camera.h"

namespace sylva::studio {

/// The part of the window that shows the picture, in points, and what the pointer does there in this frame.
struct Viewport {
  /// Takes the rest of the present panel.
  explicit Viewport(const Camera& shown);

  /// Where a point of the world shows; none if it is behind the camera.
  [[nodiscard]] std::optional<vec2> placeOf(const vec3& point) const;
  /// A unit direction.
  [[nodiscard]] vec3 rayAt(vec2 place) const;
  void drawLine(const vec3& from, const vec3& to, ImU32 colour, float width = 1) const;
  /// On a dark plate. `anchor` is the share of its size that lies left of and above `at`.
  void drawCaption(vec2 at, vec2 anchor, std::string_view text) const;

  /// In heights of the picture; zero unless a drag with that button began here.
  [[nodiscard]] vec2 dragWith(ImGuiMouseButton button) const;
  [[nodiscard]] bool isPressed() const { return active && ImGui::IsMouseDown(ImGuiMouseButton_Left); }
  [[nodiscard]] float wheel() const { return hovered ? ImGui::GetIO().MouseWheel : 0; }

  vec2 corner;
  vec2 size;
  /// Of the picture on the screen, which may lag the one that is wished for.
  Camera camera;
  glm::mat3 axes;
  float focalPoints;
  bool hovered = false;
  bool active = false;
  /// The left button came up where it went down.
  bool clicked = false;
};

}  // namespace sylva::studio
