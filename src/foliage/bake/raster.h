#pragma once

#include <limits>
#include <span>

#include "core/shading/material.h"
#include "core/triangle_tree.h"
#include "foliage/bake/sampler.h"

namespace sylva::bake {

/// A parallel projection. A point's place in it is its offset from `centre`, dotted with each axis.
struct View {
  vec3 centre{0};
  vec3 right{1, 0, 0};
  vec3 up{0, 1, 0};
  /// Towards the viewer.
  vec3 back{0, 0, 1};
  /// The places of the picture's bottom left and top right corners.
  vec2 low{0};
  vec2 high{0};

  [[nodiscard]] vec3 placeOf(const vec3& point) const {
    const vec3 offset = point - centre;
    return {glm::dot(offset, right), glm::dot(offset, up), glm::dot(offset, back)};
  }

  /// Makes the picture just hold the parts. Returns how far they reach before or behind the centre.
  float frame(std::span<const DrawnPart> parts);

  /// Adds this share of the picture's size on every side.
  void widen(float share);
};

/// An upright view in metres, from the unit direction `back`.
View viewFrom(const vec3& back, const vec3& centre);

Extent boxOf(const ModelLevel& level);

struct RasterOptions {
  ivec2 size{0};
  /// Chooses the mips, whatever the spacing of the samples.
  float metresPerPixel = 0;
  /// Cuts out as the renderer's camera does: between two mips, half a level sharp, and dithered. Otherwise as its
  /// shadows do, from the nearest mip.
  bool asCamera = false;
  bool countLayers = false;
};

/// The nearest surface at a pixel.
struct Hit {
  static constexpr float kNone = std::numeric_limits<float>::lowest();

  /// Towards the viewer.
  float depth = kNone;
  /// Of the triangle's second and third corners.
  vec2 weights{0};
  uint32_t triangle = 0;
  uint16_t part = 0;
  /// How many cut-out surfaces the pixel passes through, if they are counted.
  uint16_t layers = 0;

  [[nodiscard]] bool found() const { return depth != kNone; }
};

/// What the renderer's resolve pass would find at a hit.
struct SeenSurface {
  shading::SurfacePoint point;
  vec3 position;
  /// The triangle's own normal, on the viewer's side.
  vec3 facing;
  float vertexOcclusion;
  float mapOcclusion;
};

/// Parts drawn on one core by the renderer's rules. They must outlive it.
class Raster {
 public:
  Raster(std::span<const DrawnPart> parts, const View& view, const RasterOptions& options);

  [[nodiscard]] const Image<Hit>& hits() const { return hits_; }
  [[nodiscard]] SeenSurface surfaceAt(const Hit& hit) const;

  /// From the picture's top left corner in pixels, and the depth.
  [[nodiscard]] vec3 pixelOf(const vec3& point) const {
    const vec3 place = view_.placeOf(point);
    return {(place.x - view_.low.x) * zoom_.x, (view_.high.y - place.y) * zoom_.y, place.z};
  }

  /// The area that is hidden, in the view's units.
  [[nodiscard]] float coveredArea() const;

 private:
  /// Which pixels a triangle may have: those whose noise is at least `x` and below `y`.
  using Turn = vec2;

  void draw(uint16_t part);
  void drawTriangle(uint16_t part, uint32_t triangle, const std::vector<vec3>& pixels, Turn turn);

  std::span<const DrawnPart> parts_;
  View view_;
  RasterOptions options_;
  vec2 zoom_;
  std::vector<float> mips_;
  Image<Hit> hits_;
};

}  // namespace sylva::bake
