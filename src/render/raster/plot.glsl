// Draws a pixel with an atomic maximum, for the compute rasterizer and for the hardware when it works beside it.
#extension GL_EXT_shader_explicit_arithmetic_types_int64 : require
#extension GL_EXT_shader_atomic_int64 : require

// The camera's pixels hold a depth above an id. The shadows' hold a depth alone.
layout(std430) buffer Target { uint64_t atomicPixels[]; };
layout(std430) buffer ShadowTarget { uint atomicDepths[]; };

// Reading the pixel first would spare hidden ones the cutout and the atomic, but waiting for it costs more.
void plot(Mask mask, ivec2 pixel, vec2 uv, float depth, uint id) {
  depth = drawnDepth(mask, pixel, uv, depth);
  if (depth <= 0.0) return;
  int width = int(frame.views[kShadow ? 1 : 0].size.x);
  uint index = pixel.y * width + pixel.x + (kShadow ? (viewOf(mask) - 1) * width * width : 0);
  if (kShadow) {
    atomicMax(atomicDepths[index], floatBitsToUint(depth));
  } else {
    atomicMax(atomicPixels[index], packUint2x32(uvec2(id, floatBitsToUint(depth))));
  }
}
