#pragma once

#include <array>

#include "foliage/bake/raster.h"

namespace sylva::bake {

/// A level takes over where its error covers this many pixels.
inline constexpr float kErrorPixels = 2;

/// Mean areas hidden, in square metres.
struct Coverage {
  float side = 0;
  float above = 0;
};

/// The mean radiance of what is covered, in a sun of irradiance 1, by what changes it.
struct Radiance {
  /// From bark, and the coat of leaves.
  vec3 fixed{0};
  /// From the body of leaves, and through them.
  vec3 reflected{0};
  vec3 transmitted{0};

  [[nodiscard]] vec3 total() const { return fixed + reflected + transmitted; }
};

/// Lit from the front, from behind, and seen from above.
using Lightings = std::array<Radiance, 3>;

struct Look {
  Coverage coverage;
  Lightings light;
};

/// Estimates how the renderer draws a tree's levels from one distance. The samples are few, whatever the distance; the
/// mips and the shadows' resolution are the renderer's.
class Viewpoint {
 public:
  /// From where a level of this error takes over. `finest` frames the views.
  Viewpoint(std::span<const DrawnPart> finest, const Box& box, float error);

  [[nodiscard]] Coverage coverageOf(std::span<const DrawnPart> parts) const;
  [[nodiscard]] Look lookOf(std::span<const DrawnPart> parts) const;

 private:
  /// The suns, at even bearings. Each has a view for each of `Lightings`.
  static constexpr size_t kSuns = 4;

  using Areas = std::array<float, 3 * kSuns>;

  [[nodiscard]] static Coverage meanOf(const Areas& areas);
  [[nodiscard]] Raster draw(std::span<const DrawnPart> parts, const View& view) const;

  float metresPerPixel_;
  std::array<View, kSuns> suns_;
  std::array<View, 3 * kSuns> views_;
};

/// Sets the tint and translucency that bring foliage closest to `wanted` in all three lightings, given what was
/// `found` with both at 1.
void matchLight(const Lightings& wanted, const Lightings& found, Material& material);

}  // namespace sylva::bake
