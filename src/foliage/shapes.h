#pragma once

#include <cmath>
#include <span>

#include "core/mesh.h"
#include "core/noise.h"

namespace sylva {

/// A quadratic Bézier curve.
struct Curve {
  vec3 start{0};
  vec3 control{0};
  vec3 end{0};

  [[nodiscard]] vec3 at(float t) const { return glm::mix(glm::mix(start, control, t), glm::mix(control, end, t), t); }
  [[nodiscard]] vec3 heading(float t) const { return glm::normalize(glm::mix(control - start, end - control, t)); }
};

/// A round stalk, twig or needle.
struct Tube {
  Curve path;
  /// At the start and at the end.
  vec2 radius{0};
  vec3 colour{0};
  int segments = 4;
  int sides = 5;
};

/// From this many segments, a folded blade's corners are rounded, which nearly doubles its triangles.
inline constexpr int kRoundedSegments = 9;

enum class BladeOutline {
  Tapered,     ///< Widest near the root, pointed at the tip: 2 × segments − 1 triangles.
  Oval,        ///< Pointed at both ends: 2 × segments − 2 triangles.
  Pinnate,     ///< Tapered, and cut into a pair of teeth a segment: one triangle each.
  Pinnatifid,  ///< The same with blunt lobes for teeth: six triangles a segment.
  // These are folded along the midrib. With 2 segments or fewer they are drawn as `Oval`.
  Heart,    ///< As violet's: 10 triangles.
  Notched,  ///< A heart that hangs by its point, as wood sorrel's: 6 triangles.
  Lobed,    ///< Five-pointed, as ivy's: 14 triangles.
  Toothed,  ///< Egg-shaped and saw-edged, as dog's mercury's: 14 triangles.
};

/// A flat strip along a curve.
struct Blade {
  Curve path;
  /// The direction of its width; it faces along `cross(across, heading)`.
  vec3 across{1, 0, 0};
  float width = 0;
  BladeOutline outline = BladeOutline::Tapered;
  int segments = 1;
  vec3 rootColour{0};
  vec3 tipColour{0};
};

/// These append positions, normals, uvs and colours.
void addVertex(Mesh& mesh, const vec3& position, const vec3& normal, const vec3& colour, vec2 uv = {0, 0});
void addTube(Mesh& mesh, const Tube& tube);
void addBlade(Mesh& mesh, const Blade& blade);

/// Joins the last `rows` × `columns` vertices into quads, which face along `cross(next column, next row)`.
void joinGrid(Mesh& mesh, int rows, int columns);

/// Joins the last `rings` × `sides` + 1 vertices into a dome: rings from the rim up, each anticlockwise from above, and
/// then the summit. Their normals become those of the surface.
void joinDome(Mesh& mesh, int rings, int sides);

/// Adds to the normals from `firstVertex` on those of the triangles from `firstIndex` on, and normalises them.
void smoothNormals(Mesh& mesh, size_t firstVertex, size_t firstIndex);

/// Drops the triangles whose doubled area is `least` or less, as where a leaf's grid closes to a point.
void dropSlivers(Mesh& mesh, float least);

/// Of the triangle whose indices begin at `firstIndex`.
float triangleArea(const Mesh& mesh, size_t firstIndex);

float surfaceArea(const Mesh& mesh);

/// The mean of a mesh's colours over its area.
vec3 meanColour(const Mesh& mesh);

/// Gives a mesh the mean colour `target`, and keeps `contrast` of its variation: one wide blade stands for many.
void matchColour(Mesh& mesh, const vec3& target, float contrast);

inline constexpr float kGoldenAngle = 2.39996F;
inline constexpr vec3 kSkyward(0, 1, 0);

inline vec2 unitAt(float angle) { return {std::cos(angle), std::sin(angle)}; }

/// The same on the ground, with Y up.
inline vec3 levelAt(float angle) { return {std::cos(angle), 0, std::sin(angle)}; }

/// Each component in -1..1.
inline vec3 jitter(Random& random) { return vec3{random.unit(), random.unit(), random.unit()} * 2.0F - 1.0F; }

/// The colour at a place from 0, the ramp's first stop, to the number of its last.
vec3 colourAlong(std::span<const vec3> ramp, float place);

/// A colour from anywhere along a ramp, made lighter or darker by up to `spread`.
vec3 pickColour(Random& random, std::span<const vec3> ramp, float spread);

}  // namespace sylva
