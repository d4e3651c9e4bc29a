#include "studio/tree/overlays.h"

#include <fmt/format.h>

#include "studio/ui/theme.h"

namespace sylva::studio {
namespace {

/// More would slow the window, and show nothing but a blot.
constexpr size_t kMostLines = 150'000;

void sayTooMany(const Viewport& view, const char* things) {
  view.drawCaption(view.corner + view.size / 2.0F, vec2(0.5F),
                   fmt::format("There are too many {} to draw as lines", things));
}

void drawFace(ImDrawList& canvas, const std::array<vec2, 3>& corners, std::span<const uint32_t> indices, bool solid) {
  // Two faces of a solid go opposite ways along the edge that they share.
  for (size_t i = 0; i < 3; ++i) {
    if (!solid || indices[i] < indices[(i + 1) % 3])
      canvas.AddLine(corners[i], corners[(i + 1) % 3], solid ? ui::colour(0xffd9a0, 200) : ui::colour(0xc8ffc0, 70));
  }
}

}  // namespace

void drawWireframe(const Viewport& view, const ModelLevel& level, std::span<const Material> materials) {
  if (level.triangleCount() > kMostLines) return sayTooMany(view, "triangles");
  ImDrawList& canvas = *ImGui::GetWindowDrawList();
  const ImDrawListFlags smooth = std::exchange(canvas.Flags, canvas.Flags & ~ImDrawListFlags_AntiAliasedLines);
  for (const ModelPart& part : level.parts) {
    const bool solid = materials[part.material].surface == Surface::Bark;
    if (materials[part.material].surface == Surface::Impostor) continue;
    for (size_t i = 0; i < part.mesh.indices.size(); i += 3) {
      const std::span indices(&part.mesh.indices[i], 3);
      const auto a = view.placeOf(part.mesh.positions[indices[0]]);
      const auto b = view.placeOf(part.mesh.positions[indices[1]]);
      const auto c = view.placeOf(part.mesh.positions[indices[2]]);
      if (!a || !b || !c || (solid && glm::cross(vec3(*b - *a, 0), vec3(*c - *a, 0)).z > 0)) continue;
      drawFace(canvas, {*a, *b, *c}, indices, solid);
    }
  }
  canvas.Flags = smooth;
}

void drawSkeleton(const Viewport& view, const Sketch& sketch) {
  constexpr std::array kColours{ui::colour(0xffffff), ui::colour(0xffb84d), ui::colour(0x5fd0ff),
                                ui::colour(0xff8fd0, 170)};
  if (sketch.bones.size() > kMostLines) return sayTooMany(view, "branches");
  for (int level = kColours.size() - 1; level >= 0; --level) {
    for (const Sketch::Bone& bone : sketch.bones) {
      if (bone.level == level) view.drawLine(bone.from, bone.to, kColours[level], level < 2 ? 2 : 1);
    }
  }
}

void drawCapsule(const Viewport& view, const TrunkCapsule& trunk) {
  constexpr int kSteps = 32;
  constexpr ImU32 kInk = ui::colour(0x66f0ff);
  const vec3 low(0, trunk.radius, 0);
  const vec3 high(0, trunk.height - trunk.radius, 0);
  const auto around = [&](int step) {
    return trunk.radius * vec2(std::cos(2 * kPi * step / kSteps), std::sin(2 * kPi * step / kSteps));
  };
  const vec3 right = view.axes[0];
  for (int step = 0; step < kSteps; ++step) {
    const vec2 a = around(step);
    const vec2 b = around(step + 1);
    for (const vec3& middle : {low, high}) view.drawLine(middle + vec3(a.x, 0, a.y), middle + vec3(b.x, 0, b.y), kInk);
    const vec3 cap = step < kSteps / 2 ? high : low;
    view.drawLine(cap + right * a.x + vec3(0, a.y, 0), cap + right * b.x + vec3(0, b.y, 0), kInk, 2);
  }
  for (const float side : {-trunk.radius, trunk.radius})
    view.drawLine(low + right * side, high + right * side, kInk, 2);
}

void drawFigure(const Viewport& view, const Sketch& sketch) {
  struct Limb {
    vec2 from;
    vec2 to;
    float width;
  };
  constexpr auto kHalf = std::to_array<Limb>({{{0, 1.69F}, {0, 1.67F}, 0.22F},
                                              {{0.07F, 1.38F}, {0.06F, 0.98F}, 0.22F},
                                              {{0.18F, 1.43F}, {0.25F, 1.12F}, 0.1F},
                                              {{0.25F, 1.12F}, {0.27F, 0.83F}, 0.085F},
                                              {{0.09F, 0.95F}, {0.11F, 0.5F}, 0.16F},
                                              {{0.11F, 0.5F}, {0.12F, 0.06F}, 0.12F}});
  constexpr ImU32 kInk = ui::colour(0xfff1d6);
  const vec3 right = view.axes[0];
  const vec3 foot = right * (2 * sketch.tree.trunk.radius + 1.2F);
  const std::optional<vec2> base = view.placeOf(foot);
  const std::optional<vec2> metre = view.placeOf(foot + right);
  if (!base || !metre) return;
  const float scale = glm::distance(*base, *metre);
  ImDrawList& canvas = *ImGui::GetWindowDrawList();
  for (const Limb& limb : kHalf) {
    for (const float side : {-1.0F, 1.0F}) {
      const auto pointOf = [&](vec2 at) {
        return view.placeOf(foot + right * (side * at.x) + vec3(0, at.y, 0)).value_or(*base);
      };
      // Lines are drawn half a pixel on.
      canvas.AddLine(pointOf(limb.from) - 0.5F, pointOf(limb.to) - 0.5F, kInk, limb.width * scale);
      for (const vec2 end : {limb.from, limb.to}) canvas.AddCircleFilled(pointOf(end), limb.width * scale / 2, kInk);
    }
  }
  view.drawCaption(*base + vec2(0, 6), {0.5F, 0}, "1.8 m");
}

}  // namespace sylva::studio
