// What the two rasterizers share, so that they draw one picture.
#include "render/frame.glsl"
#include "render/scene/vertices.glsl"
#include "render/raster/limits.glsl"

layout(constant_id = 0) const bool kShadow = false;

const int kSubpixelBits = 8;
const float kSubpixels = 1 << kSubpixelBits;

uniform sampler2DArray cutouts;
uniform sampler2DArray colourMaps;

vec4 clipOf(Piece piece, uint vertex) {
  vec3 position = positionOf(piece, restingVertex(piece, vertex), false, frame.views[piece.view].origin);
  return frame.views[piece.view].toClip * vec4(position, 1);
}

vec2 snap(uint view, vec4 clip) { return floor(pixelOf(clip, frame.views[view].size) * kSubpixels + 0.5); }

// Which of a triangle's pixels are drawn, and how deep. It is packed, since every queued triangle carries one.
struct Mask {
  // The cutout's layer or `kNoLayer` (12 bits), its coarsest mip level (4), the cutoff (8), the view (4) and `kCard`.
  uint cutout;
  // Half floats: the mip level at depth 1, and the metres that an impostor's depths span.
  uint mipAndRange;
  // The bytes that bound its dither, and then the layer that holds an impostor's depths.
  uint ditherAndLayer;
};

// A cluster's card, as the camera sees it.
const uint kCard = 1u << 28;

bool isCut(Mask mask) { return (mask.cutout & kNoLayer) != kNoLayer; }
bool isBlank(Mask mask) { return (mask.ditherAndLayer & 255u) == ((mask.ditherAndLayer >> 8) & 255u); }
uint viewOf(Mask mask) { return (mask.cutout >> 24) & 15u; }

Mask maskOf(Piece piece, DrawnMaterial material, uint triangle) {
  float texelsPerMetre = scene.textureSize * piece.meshlet.uvPerMetre / piece.instance.scale;
  float mip = log2(texelsPerMetre * frame.views[piece.view].metresPerPixel);
  // A shadow takes the nearest level. The camera's is half a level sharp, since its jitter averages the rest.
  mip = kShadow ? floor(mip + 0.5) : mip - 0.5 + log2(CAMERA.near * frame.drawnScale);
  uint dither = piece.ditherBounds >> (piece.kind == kKindImpostor ? min(triangle / 2, 2) * 8 : 0);
  return Mask(material.cutoutLayer | (uint(material.coarsestMip) << 12) | packUnorm4x8(vec4(0, 0, material.alphaCutoff, 0)) |
                  (piece.view << 24) | (!kShadow && material.isCluster != 0 ? kCard : 0u),
              packHalf2x16(vec2(mip, material.depthRange * piece.instance.scale)),
              (dither & 0xffffu) | (material.layer << 16));
}

// Edge on, so large a card would be a streak, so it is dithered away. `slope` is its depth's change from pixel to pixel.
Mask fadedEdgeOn(Mask mask, float depth, vec2 slope) {
  if ((mask.cutout & kCard) == 0) return mask;
  float facing = depth * CAMERA.metresPerPixel / max(length(slope), 1e-12);
  uvec2 bounds = uvec2(mask.ditherAndLayer, mask.ditherAndLayer >> 8) & 255u;
  mask.ditherAndLayer -= uint(float(bounds.y - bounds.x) * (1.0 - smoothstep(0.08, 0.26, facing))) << 8;
  return mask;
}

// A cutout's edge is dithered over this much of its coverage, which TAA turns into a soft edge.
// From afar, where needles and twigs would run together into blots, it is dithered over more.
const vec2 kAlphaEdges = vec2(0.15, 0.5);

// The depth to draw a triangle's pixel at, or 0 to leave it out.
float drawnDepth(Mask mask, ivec2 pixel, vec2 uv, float depth) {
  if ((mask.ditherAndLayer & 0xffffu) != 0xff00u) {
    uint dither = uint(otherPixelNoise(pixel) * 255.0);
    if (dither < (mask.ditherAndLayer & 255u) || dither >= ((mask.ditherAndLayer >> 8) & 255u)) return 0.0;
  }
  if (!isCut(mask)) return depth;

  vec2 mipAndRange = unpackHalf2x16(mask.mipAndRange);
  float mip = min(kShadow ? mipAndRange.x : mipAndRange.x - log2(depth), float((mask.cutout >> 12) & 15u));
  float cutoff = unpackUnorm4x8(mask.cutout).z;
  if (!kShadow) {
    float edge = mix(kAlphaEdges.x, kAlphaEdges.y, frame.noiseIndex > 0 ? clamp(0.5 * mip - 1.0, 0.0, 1.0) : 0.0);
    // With the same noise, cards behind each other would all open at one pixel, and the sky would sparkle through a crown.
    cutoff += (fract(pixelNoise(pixel) + 0.83 * CAMERA.near / depth) - 0.5) * 4.0 * edge * cutoff * (1.0 - cutoff);
  }
  if (textureLod(cutouts, vec3(uv, mask.cutout & kNoLayer), mip).r < cutoff) return 0.0;
  if (mipAndRange.y == 0.0) return depth;

  float nearer = (textureLod(colourMaps, vec3(uv, mask.ditherAndLayer >> 16), mip).a - 0.5) * mipAndRange.y;
  if (kShadow) return min(depth + nearer / frame.views[viewOf(mask)].depthRange, 1.0);
  return CAMERA.near / max(CAMERA.near / depth - nearer, CAMERA.near);
}
