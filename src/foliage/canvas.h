#pragma once

#include "foliage/texture.h"

namespace sylva {

/// A point of a surface, in linear values.
struct Texel {
  vec3 albedo{0};
  /// Towards the viewer, in the units of the picture's width.
  float height = 0;
  /// X to the right and Y to the top of the picture. An average of normals is left shorter than 1.
  vec3 normal{0, 0, 1};
  float roughness = 0.9F;
  float occlusion = 1;
  float translucency = 0;
  float coverage = 1;
};

/// The mean of some texels, each weighted by its coverage.
class TexelMean {
 public:
  void add(const Texel& texel) {
    // Clear texels keep a tiny vote, so that a mean of them alone is still the colour that was bled there.
    const float weight = texel.coverage + 1e-6F;
    sum_.albedo += weight * texel.albedo;
    sum_.height += weight * texel.height;
    sum_.normal += weight * texel.normal;
    sum_.roughness += weight * texel.roughness;
    sum_.occlusion += weight * texel.occlusion;
    sum_.translucency += weight * texel.translucency;
    sum_.coverage += texel.coverage;
    weight_ += weight;
    ++count_;
  }

  [[nodiscard]] Texel mean() const {
    const float share = 1 / weight_;
    return {sum_.albedo * share,    sum_.height * share,       sum_.normal * share,   sum_.roughness * share,
            sum_.occlusion * share, sum_.translucency * share, sum_.coverage / count_};
  }

 private:
  Texel sum_{.normal = vec3(0), .roughness = 0, .occlusion = 0, .coverage = 0};
  float weight_ = 0;
  int count_ = 0;
};

/// A surface being painted: square, and a power of two in size.
using Canvas = Image<Texel>;

/// Paints a tile `width` metres across from a function of 0..1 squared (V up), and gives it the normals of its heights.
Canvas paintTile(int size, float width, Texel (*surface)(vec2 uv));

/// Sets each covered texel's occlusion from what stands above it within `reach`. The picture is taken to tile.
void occlude(Canvas& canvas, float width, float reach);

/// Gives clear texels the values of the covered ones nearby, so that filtering brings in no fringe.
void bleed(Canvas& canvas);

Canvas halved(const Canvas& canvas);

/// Scales the heights to 0..1, leaving out the few highest and lowest.
void normaliseHeights(Canvas& canvas);

/// The heights must be 0..1.
TextureSet encode(const Canvas& canvas, TextureKind kind);
/// An impostor's depths become its heights.
Canvas decode(const TextureSet& set, TextureKind kind);

/// The mean of the whole canvas.
Texel meanOf(const Canvas& canvas);

}  // namespace sylva
