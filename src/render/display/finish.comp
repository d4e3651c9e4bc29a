#version 460
// Sharpens the picture, grades it, adds its grain, and dithers it to 8 bits. Sharpening comes first, since it would
// magnify the table's rounding.
#include "render/frame.glsl"

layout(local_size_x = 8, local_size_y = 8) in;

layout(constant_id = 0) const bool kSharpens = true;
layout(constant_id = 1) const bool kHasGrain = true;
layout(constant_id = 2) const int kCurveRows = 0;
layout(constant_id = 3) const bool kHasCube = false;

// Its alpha is its luma.
uniform sampler2D shown;
// The low and high inputs of `ColourTable`'s curves and of its cube, and then the curves' rows.
layout(scalar) readonly buffer Grade { vec3 grade[]; };
uniform sampler3D gradeCube;
layout(rgba8) writeonly uniform image2D picture;

// FSR 1's RCAS: takes away as much of the four neighbours as cannot clip, and less where the pixel looks like noise.
vec3 sharpened(ivec2 pixel, vec4 own) {
  vec4 sum = vec4(0);
  vec4 low = own;
  vec4 high = own;
  for (int i = 0; i < 4; ++i) {
    vec4 side = texelFetch(shown, clamp(pixel + sideStep(i), ivec2(0), imageSize(picture) - 1), 0);
    sum += side;
    low = min(low, side);
    high = max(high, side);
  }
  vec3 room = min(low.rgb / max(high.rgb, 1e-4), (1.0 - high.rgb) / max(1.0 - low.rgb, 1e-4));
  float noise = min(abs(0.25 * sum.a - own.a) / max(high.a - low.a, 1e-4), 1.0);
  float lobe = 0.25 * clamp(min(min(room.r, room.g), room.b), 0.0, 0.75) * frame.lens.sharpness * (1.0 - 0.5 * noise);
  return (own.rgb - lobe * sum.rgb) / (1.0 - 4.0 * lobe);
}

vec3 graded(vec3 colour) {
  if (kCurveRows > 0) {
    int last = kCurveRows - 1;
    vec3 place = clamp((colour - grade[0]) / (grade[1] - grade[0]), 0.0, 1.0) * float(last);
    ivec3 below = min(ivec3(place), last - 1);
    for (int i = 0; i < 3; ++i) colour[i] = mix(grade[4 + below[i]][i], grade[5 + below[i]][i], place[i] - float(below[i]));
  }
  if (kHasCube) {
    // A sampler's weights have only 8 bits, which a small cube would show.
    int last = textureSize(gradeCube, 0).x - 1;
    vec3 place = clamp((colour - grade[2]) / (grade[3] - grade[2]), 0.0, 1.0) * float(last);
    ivec3 below = min(ivec3(place), last - 1);
    colour = vec3(0);
    for (int i = 0; i < 8; ++i) {
      ivec3 corner = below + ivec3(i % 2, i / 2 % 2, i / 4);
      vec3 shares = 1.0 - abs(place - vec3(corner));
      colour += texelFetch(gradeCube, corner, 0).rgb * (shares.x * shares.y * shares.z);
    }
  }
  return clamp(colour, 0.0, 1.0);
}

// It is strongest in the middle tones, as film's is.
float grainAt(ivec2 pixel, float luma) {
  // Square to the pixels, its cells would beat against them.
  vec2 place = mat2(0.83, 0.56, -0.56, 0.83) * vec2(pixel) / frame.lens.grain.y + vec2(frame.lens.grainSeed & 4095u, frame.lens.grainSeed >> 20);
  return frame.lens.grain.x * (2.0 * valueNoise(place) - 1.0) * 2.0 * sqrt(max(luma * (1.0 - luma), 0.0));
}

void main() {
  ivec2 pixel = ivec2(gl_GlobalInvocationID);
  if (any(greaterThanEqual(pixel, imageSize(picture)))) return;
  vec4 own = texelFetch(shown, pixel, 0);
  vec3 colour = graded(clamp(kSharpens ? sharpened(pixel, own) : own.rgb, 0.0, 1.0));
  if (kHasGrain && frame.lens.grain.x > 0.0) colour += grainAt(pixel, luminance(colour));
  // It is the same in every frame, so that a settled picture holds still.
  float dither = 0.99 * (hashCell(pixel) - 0.5) / 255.0;
  imageStore(picture, pixel, vec4(colour + dither, 1));
}
