#version 460
// Blends the jittered frame into its history (Karis 2014). While nothing moves, that is a plain average.
#include "render/frame.glsl"

layout(local_size_x = 8, local_size_y = 8) in;

uniform sampler2D lit;
uniform sampler2D depths;
uniform sampler2D motions;
uniform sampler2D history;
layout(rgba16f) writeonly uniform image2D blended;

// Averaging compressed colours keeps one bright sample from taking over a pixel.
float exposed(vec3 colour) { return luminance(colour) * frame.exposure / kRadianceScale; }
vec3 compress(vec3 colour) { return colour / (1.0 + exposed(colour)); }
vec3 expand(vec3 colour) { return colour / max(1.0 - exposed(colour), 1e-3); }

vec3 historyTap(vec2 place) { return compress(textureLod(history, place / CAMERA.size, 0).rgb); }

// Catmull-Rom in five bilinear taps, which blurs far less over many frames than one would.
vec3 sampleHistory(vec2 place) {
  vec2 centre = floor(place - 0.5) + 0.5;
  vec2 f = place - centre;
  vec2 before = f * (-0.5 + f * (1.0 - 0.5 * f));
  vec2 after = f * f * (-0.5 + 0.5 * f);
  vec2 inner = 1.0 - before - after;
  vec2 middle = centre + f * (0.5 + f * (2.0 - 1.5 * f)) / inner;
  vec4 sum = vec4(historyTap(middle), 1) * (inner.x * inner.y);
  sum += vec4(historyTap(vec2(centre.x - 1.0, middle.y)), 1) * (before.x * inner.y);
  sum += vec4(historyTap(vec2(centre.x + 2.0, middle.y)), 1) * (after.x * inner.y);
  sum += vec4(historyTap(vec2(middle.x, centre.y - 1.0)), 1) * (inner.x * before.y);
  sum += vec4(historyTap(vec2(middle.x, centre.y + 2.0)), 1) * (inner.x * after.y);
  return sum.rgb / sum.a;
}

// The history of this pixel, held to the colours around it now (Salvi 2016), or `current` if it has none.
vec3 reproject(ivec2 pixel, vec3 current) {
  vec3 sum = vec3(0);
  vec3 squares = vec3(0);
  vec3 low = current;
  vec3 high = current;
  ivec2 nearest = pixel;
  float nearestDepth = 0;
  for (int i = 0; i < 9; ++i) {
    ivec2 at = clamp(pixel + ivec2(i % 3, i / 3) - 1, ivec2(0), ivec2(CAMERA.size) - 1);
    vec3 colour = compress(texelFetch(lit, at, 0).rgb);
    sum += colour;
    squares += colour * colour;
    low = min(low, colour);
    high = max(high, colour);
    float depth = texelFetch(depths, at, 0).r;
    if (depth > nearestDepth) nearest = at;
    nearestDepth = max(depth, nearestDepth);
  }
  vec2 place = vec2(pixel) + 0.5 + texelFetch(motions, nearest, 0).xy;
  if (place != clamp(place, vec2(0), CAMERA.size)) return current;
  vec3 mean = sum / 9.0;
  vec3 spread = 1.5 * sqrt(max(squares / 9.0 - mean * mean, 0.0));
  return min(max(sampleHistory(place), max(low, mean - spread)), min(high, mean + spread));
}

void main() {
  ivec2 pixel = ivec2(gl_GlobalInvocationID);
  if (isOffPicture(pixel)) return;
  vec3 colour = texelFetch(lit, pixel, 0).rgb;
  if (frame.still != 0) {
    colour = mix(texelFetch(history, pixel, 0).rgb, colour, frame.blend);
  } else if (frame.blend < 1.0) {
    vec3 current = compress(colour);
    colour = expand(mix(reproject(pixel, current), current, frame.blend));
  }
  imageStore(blended, pixel, nearestHalf(vec4(colour, 1)));
}
