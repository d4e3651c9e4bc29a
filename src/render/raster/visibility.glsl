// Reads the camera's visibility buffer: attachments if the hardware drew it alone, and otherwise the atomic buffer.
layout(constant_id = 0) const bool kAtomic = true;

uniform usampler2D attachedIds;
uniform sampler2D attachedDepths;
layout(std430) readonly buffer Target { uvec2 atomicPixels[]; };

// The id, and the bits of the depth, which is 0 for the sky.
uvec2 visibleAt(ivec2 pixel) {
  if (kAtomic) return atomicPixels[pixel.y * int(CAMERA.size.x) + pixel.x];
  return uvec2(texelFetch(attachedIds, pixel, 0).r, floatBitsToUint(texelFetch(attachedDepths, pixel, 0).r));
}
