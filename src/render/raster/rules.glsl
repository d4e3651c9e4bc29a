// What the two rasterizers share, so that they draw one picture.
#include "render/frame.glsl"
#include "render/scene/vertices.glsl"
#include "render/raster/limits.glsl"

layout(constant_id = 0) const bool kShadow = false;

const int kSubpixelBits = 8;
const float kSubpixels = 1 << kSubpixelBits;

uniform sampler2DArray cutouts;

vec4 clipOf(Piece piece, uint vertex) {
  vec3 position = positionOf(piece, placedVertex(piece, vertex), frame.wind, frame.views[piece.view].origin);
  return frame.views[piece.view].toClip * vec4(position, 1);
}

vec2 snap(uint view, vec4 clip) { return floor(pixelOf(clip, frame.views[view].size) * kSubpixels + 0.5); }

// How a meshlet is cut out.
struct Cutout {
  // The layer, or `kNoLayer`, and the cutoff as a fraction in the upper half.
  uint layerAndCutoff;
  // The mip level at depth 1.
  float mip;
};

bool isCut(Cutout cutout) { return (cutout.layerAndCutoff & 0xffffu) != kNoLayer; }

Cutout cutoutOf(Piece piece, DrawnMaterial material) {
  float texelsPerMetre = scene.textureSize * piece.meshlet.uvPerMetre / piece.instance.scale;
  float mip = log2(texelsPerMetre * frame.views[piece.view].metresPerPixel);
  // A shadow takes the nearest level. The camera's is half a level sharp, since its jitter averages the rest.
  return Cutout(material.cutoutLayer | packUnorm2x16(vec2(0, material.alphaCutoff)),
                kShadow ? floor(mip + 0.5) : mip - 0.5 + log2(CAMERA.near));
}

bool isCovered(Cutout cutout, vec2 uv, float depth, ivec2 pixel) {
  float mip = kShadow ? cutout.mip : cutout.mip - log2(depth);
  // Levels smaller than 4 x 4 cannot keep the coverage.
  mip = min(mip, log2(scene.textureSize) - 2.0);
  float coverage = textureLod(cutouts, vec3(uv, cutout.layerAndCutoff & 0xffffu), mip).r;
  float cutoff = unpackUnorm2x16(cutout.layerAndCutoff).y;
  float dither = kShadow ? 0.0 : (pixelNoise(pixel) - 0.5) * 0.5 * cutoff * (1.0 - cutoff);
  return coverage >= cutoff + dither;
}
