#version 460
// Enlarges the picture bilinearly, or as FSR 1's EASU does: with a Lanczos-like filter stretched along the local edge.
#include "render/frame.glsl"

layout(local_size_x = 8, local_size_y = 8) in;

layout(constant_id = 0) const bool kFollowsEdges = true;

// Its alpha is its luma.
uniform sampler2D small;
layout(rgba16f) writeonly uniform image2D enlarged;

vec4 alongEdges(vec2 place) {
  ivec2 first = ivec2(floor(place - 0.5)) - 1;
  vec2 f = fract(place - 0.5);
  vec4 taps[16];
  for (int i = 0; i < 16; ++i) taps[i] = texelFetch(small, heldToPicture(first + ivec2(i % 4, i / 4)), 0);

  // From the four nearest: the luma's slope, and how much it is a steady rise and not a thin line.
  vec2 slope = vec2(0);
  float edge = 0;
  vec4 low = vec4(1);
  vec4 high = vec4(0);
  for (int i = 0; i < 4; ++i) {
    int at = 5 + i % 2 + i / 2 * 4;
    vec2 shares = mix(1.0 - f, f, vec2(i % 2, i / 2));
    vec2 behind = taps[at].a - vec2(taps[at - 1].a, taps[at - 4].a);
    vec2 ahead = vec2(taps[at + 1].a, taps[at + 4].a) - taps[at].a;
    vec2 steadiness = min(abs(behind + ahead) / max(max(abs(behind), abs(ahead)), 1e-5), 1.0);
    slope += (behind + ahead) * (shares.x * shares.y);
    edge += 0.5 * dot(steadiness, steadiness) * (shares.x * shares.y);
    low = min(low, taps[at]);
    high = max(high, taps[at]);
  }
  edge *= edge;
  vec2 across = dot(slope, slope) > 3e-5 ? normalize(slope) : vec2(1, 0);
  vec2 squeeze = mix(vec2(1), vec2(1.0 / max(abs(across.x), abs(across.y)), 0.5), edge);
  // On an edge the window is wider, which lets the negative lobe sharpen.
  float window = mix(0.5, 0.21, edge);

  vec4 sum = vec4(0);
  float total = 0;
  for (int i = 1; i < 15; ++i) {
    if (i == 3 || i == 12) continue;
    vec2 off = vec2(i % 4, i / 4) - 1.0 - f;
    off = vec2(dot(off, across), off.y * across.x - off.x * across.y) * squeeze;
    float x2 = min(dot(off, off), 1.0 / window);
    vec2 roots = vec2(0.4, window) * x2 - 1.0;
    float weight = (25.0 * roots.x * roots.x - 9.0) * roots.y * roots.y;
    sum += taps[i] * weight;
    total += weight;
  }
  return clamp(sum / total, low, high);
}

void main() {
  ivec2 pixel = ivec2(gl_GlobalInvocationID);
  if (any(greaterThanEqual(pixel, imageSize(enlarged)))) return;
  vec2 uv = (vec2(pixel) + 0.5) / vec2(imageSize(enlarged));
  imageStore(enlarged, pixel, nearestHalf(kFollowsEdges ? alongEdges(uv * CAMERA.size) : textureLod(small, uv, 0)));
}
