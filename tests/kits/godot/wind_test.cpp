// Compiles the Godot kit's own wind file as C++, and holds it to the renderer's wind.
#include "world/wind.h"

#include <gtest/gtest.h>
#include <glm/gtc/matrix_transform.hpp>
#include <glm/gtc/quaternion.hpp>

#include <array>
#include <numbers>

namespace {

namespace godot {
using glm::clamp, glm::cos, glm::max, glm::min, glm::mix, glm::radians, glm::sin, glm::smoothstep;
using glm::mat3, glm::mat4, glm::vec2, glm::vec3, glm::vec4;
constexpr float TAU = 2 * std::numbers::pi_v<float>;
#include "wind.gdshaderinc"
}  // namespace godot

using glm::vec2, glm::vec3, glm::vec4;
namespace shading = sylva::shading;

constexpr float kMillimetre = 0.001F;
constexpr vec3 kUp{0, 1, 0};
constexpr vec4 kNoPivot{0, 0, 0, 1000};

/// One vertex as Godot reads it from a file, and as the renderer holds it.
struct KnownVertex {
  const char* name;
  vec4 custom0;
  vec4 custom1;
  vec4 custom2;
  vec2 uv;
  bool marksStalks;
  shading::TreePoint point;
};

// clang-format off
constexpr std::array<KnownVertex, 8> kVertices{{
    {"trunk", {0.2, 0, 0, 1}, {0, 0, 0, 0}, {0, 0, 0, 0}, {0, 0}, false,
     {{0.2, 7, -0.1}, kNoPivot, kNoPivot, 0}},
    {"root", {0, 0, 0, 1}, {0, 0, 0, 0}, {0, 0, 0, 0}, {0, 0}, false,
     {{0.5, -0.3, 0.2}, kNoPivot, kNoPivot, 0}},
    {"branch", {0.5, 0.25, 0.3, 1}, {0.1, 4, 0.2, 0.25}, {0, 0, 0, 0}, {0, 0}, false,
     {{5, 8, -3}, {0.1, 4, 0.2, 3}, kNoPivot, 0}},
    {"twig", {0.8, 0.5, 0.6, 1}, {0.1, 4, 0.2, 1.0 / 3}, {2, 5, 1, 0.5}, {0, 0}, false,
     {{2.5, 5.6, 1.4}, {0.1, 4, 0.2, 2}, {2, 5, 1, 1}, 0}},
    {"short twig", {0.9, 0.5, 0.1, 1}, {0, 3, 0, 0.4}, {-1, 4, 1, 0.8}, {0, 0}, false,
     {{-1.3, 4.2, 1.2}, {0, 3, 0, 1.5}, {-1, 4, 1, 0.25}, 0}},
    {"Ez Tree's card", {1, 1, 0.6, 0.7}, {0.1, 4, 0.2, 1.0 / 3}, {2, 5, 1, 0.5}, {0.3, 0.9}, false,
     {{2.9, 6.1, 1.7}, {0.1, 4, 0.2, 2}, {2, 5, 1, 1}, 0.9}},
    {"production card", {1, 0.9, 0.6, 0.7}, {0.1, 4, 0.2, 1.0 / 3}, {2, 5, 1, 0.5}, {0.3, 0.1}, true,
     {{2.9, 6.1, 1.7}, {0.1, 4, 0.2, 2}, {2, 5, 1, 1}, 0.6}},
    {"card on the trunk", {1, 1, 0, 1}, {0, 0, 0, 0}, {0, 0, 0, 0}, {0.3, 0.1}, true,
     {{0.3, 11, 0.2}, kNoPivot, kNoPivot, 1}},
}};
// clang-format on

struct Stand {
  vec3 foot{0};
  float yaw = 0;
  float lean = 0;
  float scale = 1;
  float height = 12;

  [[nodiscard]] glm::quat rotation() const {
    return glm::angleAxis(glm::radians(lean), vec3(0.6F, 0, 0.8F)) * glm::angleAxis(glm::radians(yaw), kUp);
  }
};

struct Weather {
  float strength;
  float bearing;
  /// The bearing as the renderer holds it.
  vec2 direction;
};

constexpr Weather kEastward{1, 90, {1, 0}};

vec3 inGodot(const KnownVertex& vertex, const Stand& stand, const Weather& weather, float time, float trunkSway = 1) {
  const glm::mat4 model =
      glm::scale(glm::translate(glm::mat4(1), stand.foot) * glm::mat4_cast(stand.rotation()), vec3(stand.scale));
  return godot::sway_tree(godot::breeze_at(model, weather.strength, weather.bearing, time), vertex.point.position,
                          vertex.custom1, vertex.custom2,
                          godot::flutter_of(vertex.custom0, vertex.uv, vertex.marksStalks), stand.height, trunkSway);
}

vec3 inSylva(const KnownVertex& vertex, const Stand& stand, const Weather& weather, float time) {
  const glm::quat q = stand.rotation();
  const shading::Wind wind{weather.direction, weather.strength, time};
  return shading::swayTree(shading::breezeAt(wind, stand.foot, {q.x, q.y, q.z, q.w}, stand.height), vertex.point);
}

TEST(GodotWind, IsWithinAMillimetreOfTheRenderers) {
  const std::array<Stand, 4> stands{
      {{}, {{31, 5, -17}, 130, 6, 1.3F, 40}, {{-420, 80, 365}, -75, 12, 0.6F, 20}, {{8, 0, 3}, 20, 40, 1, 12}}};
  const std::array<Weather, 4> weathers{
      {{0.5F, 0, {0, -1}}, kEastward, {2, 60, {0.8660254F, -0.5F}}, {4, -135, {-0.7071068F, 0.7071068F}}}};
  for (const KnownVertex& vertex : kVertices) {
    for (const Stand& stand : stands) {
      for (const Weather& weather : weathers) {
        for (const float time : {0.0F, 0.37F, 1.5F, 12.9F, 600.0F}) {
          const float gap = distance(inGodot(vertex, stand, weather, time), inSylva(vertex, stand, weather, time));
          ASSERT_LT(gap * stand.scale, kMillimetre)
              << vertex.name << " at " << time << " s, bearing " << weather.bearing;
        }
      }
    }
  }
}

TEST(GodotWind, LeansTheTrunkDownwindByItsSway) {
  const KnownVertex& trunk = kVertices[0];
  const float lean = inGodot(trunk, {}, kEastward, 1.5F).x - trunk.point.position.x;
  EXPECT_GT(lean, 5 * kMillimetre);
  EXPECT_NEAR(inGodot(trunk, {}, kEastward, 1.5F, 2).x - trunk.point.position.x, 2 * lean, kMillimetre);
}

TEST(GodotWind, MovesNothingInStillAirOrOnAFallenTree) {
  for (const KnownVertex& vertex : kVertices) {
    EXPECT_LT(distance(inGodot(vertex, {}, {0, 90, {1, 0}}, 1.5F), vertex.point.position), 1e-5F) << vertex.name;
    EXPECT_LT(distance(inGodot(vertex, {.lean = 85}, kEastward, 1.5F), vertex.point.position), 1e-5F) << vertex.name;
  }
}

}  // namespace
