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

/// The mean radiance of what is covered, by what changes it.
struct Radiance {
  vec3 bark{0};
  /// From the coat of leaves, from their body, and through them.
  vec3 coat{0};
  vec3 reflected{0};
  vec3 transmitted{0};

  void add(const Radiance& other, float weight) {
    bark += other.bark * weight;
    coat += other.coat * weight;
    reflected += other.reflected * weight;
    transmitted += other.transmitted * weight;
  }

  [[nodiscard]] vec3 total() const { return bark + coat + reflected + transmitted; }
};

/// What a sun of irradiance 1 gives: from the front, from behind, and seen from above. Then what the sky gives.
using Lightings = std::array<Radiance, 4>;
inline constexpr size_t kSkyLight = 3;

struct Look {
  Coverage coverage;
  Lightings light;
};

/// Estimates how the renderer draws a tree's levels from one distance. The samples are few, whatever the distance; the
/// mips and the shadows' resolution are the renderer's.
class Viewpoint {
 public:
  /// From where a level of this error takes over. `finest` frames the views.
  Viewpoint(std::span<const DrawnPart> finest, const Extent& box, float error);

  [[nodiscard]] Coverage coverageOf(std::span<const DrawnPart> parts) const;
  [[nodiscard]] Look lookOf(std::span<const DrawnPart> parts) const;

 private:
  /// The suns, at even bearings. Each has a view from the front, from behind and from above.
  static constexpr size_t kSuns = 4;

  using Areas = std::array<float, 3 * kSuns>;

  [[nodiscard]] static Coverage meanOf(const Areas& areas);
  [[nodiscard]] Raster draw(std::span<const DrawnPart> parts, const View& view) const;

  float metresPerPixel_;
  std::array<View, kSuns> suns_;
  std::array<View, 3 * kSuns> views_;
};

/// Sets the tint, translucency and shares of the sun that bring foliage closest to `wanted`, in each sunlit view and in
/// shade, given what was `found` with all at 1. Returns the sum of the squared relative errors that remain.
float matchLight(const Lightings& wanted, const Lightings& found, Material& material);

/// `matchLight` for the one cut-out part, which also steepens or flattens its normal map by a factor within `range`.
/// The coat gives up to half of a dark crown's light, and no tint changes that; how far its normals spread does.
void matchLightAndRelief(const Viewpoint& viewpoint, const Lightings& wanted, std::vector<DrawnPart> parts, vec2 range,
                         Material& material, Image<Rgba8>& normals);

}  // namespace sylva::bake
