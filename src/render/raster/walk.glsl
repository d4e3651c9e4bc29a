// The compute rasterizer's inner loop, and the queue that shares out large triangles.
#include "render/raster/rules.glsl"
#include "render/raster/plot.glsl"

// A walk covers at most this many pixels each way, which keeps its edge functions within 32 bits.
const int kTile = 32;

const uint kNoTriangle = ~0u;

// Wound clockwise on the picture, with its corners in subpixels. Its mask fills the gaps, to make four vectors.
struct Triangle {
  ivec2 a;
  ivec2 b;
  ivec2 c;
  uint id;
  uint maskCutout;
  vec3 depths;
  uint maskMipAndRange;
  // Pairs of 16-bit fractions.
  uvec3 uvs;
  uint maskDitherAndLayer;
};

Mask maskOf(Triangle t) { return Mask(t.maskCutout, t.maskMipAndRange, t.maskDitherAndLayer); }

// In pixels.
float areaOf(Triangle t) { return determinant(mat2(t.b - t.a, t.c - t.a)) * (0.5 / (kSubpixels * kSubpixels)); }

// The first and the last pixel whose centres are within the triangle's box and the view.
ivec4 pixelBox(ivec2 a, ivec2 b, ivec2 c, uint view) {
  const int kHalf = 1 << (kSubpixelBits - 1);
  ivec2 first = (min(a, min(b, c)) + kHalf - 1) >> kSubpixelBits;
  ivec2 last = (max(a, max(b, c)) - kHalf) >> kSubpixelBits;
  return ivec4(max(first, 0), min(last, ivec2(frame.views[view].size) - 1));
}

int64_t edgeFunction(ivec2 from, ivec2 to, ivec2 point) {
  return int64_t(to.x - from.x) * int64_t(point.y - from.y) - int64_t(to.y - from.y) * int64_t(point.x - from.x);
}

// An edge function in whole pixels' steps. It is negative exactly where the top-left rule leaves a pixel out.
int coarseEdge(int64_t value, ivec2 along) {
  bool topOrLeft = along.y < 0 || (along.y == 0 && along.x > 0);
  return int(clamp((value - (topOrLeft ? 0l : 1l)) >> kSubpixelBits, -(1l << 30), 1l << 30));
}

// The depth, and the UV in the form that is linear across the picture.
vec3 cornerValues(Triangle triangle, int corner) {
  float depth = triangle.depths[corner];
  return vec3(unpackUnorm2x16(triangle.uvs[corner]) * (kShadow ? 1.0 : depth), depth);
}

// Draws a share of the pixels within `extent` of `origin`: from `start`, by steps of `stride`. Its x counts from where
// each row enters the triangle.
void walk(Triangle triangle, ivec2 origin, ivec2 extent, ivec2 start, ivec2 stride) {
  ivec2 centre = (origin << kSubpixelBits) + (1 << (kSubpixelBits - 1));
  ivec2 bc = triangle.c - triangle.b;
  ivec2 ca = triangle.a - triangle.c;
  ivec2 ab = triangle.b - triangle.a;
  int64_t towardsA = edgeFunction(triangle.b, triangle.c, centre);
  int64_t towardsB = edgeFunction(triangle.c, triangle.a, centre);
  int64_t towardsC = edgeFunction(triangle.a, triangle.b, centre);
  ivec3 edges = ivec3(coarseEdge(towardsA, bc), coarseEdge(towardsB, ca), coarseEdge(towardsC, ab));
  ivec3 edgesX = -ivec3(bc.y, ca.y, ab.y);
  ivec3 edgesY = ivec3(bc.x, ca.x, ab.x);
  ivec3 best = edges + max(edgesX, 0) * (extent.x - 1) + max(edgesY, 0) * (extent.y - 1);
  if ((best.x | best.y | best.z) < 0 || start.x >= extent.x) return;

  vec3 atA = cornerValues(triangle, 0);
  mat2x3 slopes = mat2x3(cornerValues(triangle, 1) - atA, cornerValues(triangle, 2) - atA) /
                  float(towardsA + towardsB + towardsC);
  vec3 values = atA + slopes * vec2(float(towardsB), float(towardsC));
  vec3 valuesX = slopes * (vec2(edgesX.yz) * kSubpixels);
  vec3 valuesY = slopes * (vec2(edgesY.yz) * kSubpixels);
  Mask mask = fadedEdgeOn(maskOf(triangle), dot(triangle.depths, vec3(1.0 / 3.0)), vec2(valuesX.z, valuesY.z));

  // Blades and twigs fill little of their boxes, so each row is walked only between the edges.
  vec3 perEdge = -1.0 / vec3(edgesX | ivec3(equal(edgesX, ivec3(0))));
  ivec2 at = ivec2(0, start.y - stride.y);
  for (int last = -1;; at.x += stride.x) {
    if (at.x > last) {
      at.y += stride.y;
      if (at.y >= extent.y) return;
      vec3 crossings = vec3(edges + edgesY * at.y) * perEdge;
      vec3 from = mix(vec3(0), crossings, greaterThan(edgesX, ivec3(0)));
      vec3 to = mix(vec3(kTile), crossings, lessThan(edgesX, ivec3(0)));
      at.x = start.x + int(clamp(max(from.x, max(from.y, from.z)) + 0.99, 0.0, float(kTile)));
      last = min(int(clamp(min(to.x, min(to.y, to.z)) + 0.01, 0.0, float(kTile))), extent.x - 1);
    }
    ivec3 here = edges + edgesX * at.x + edgesY * at.y;
    if (at.x <= last && (here.x | here.y | here.z) >= 0) {
      vec3 value = values + valuesX * float(at.x) + valuesY * float(at.y);
      plot(mask, origin + at, kShadow ? value.xy : value.xy / value.z, value.z, triangle.id);
    }
  }
}
