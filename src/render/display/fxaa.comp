#version 460
// FXAA (Lottes 2009): follows each edge to its ends, and slides the pixel across it by its place along the step.
#include "render/frame.glsl"

layout(local_size_x = 8, local_size_y = 8) in;

// Its alpha is its luma.
uniform sampler2D toned;
layout(rgba16f) writeonly uniform image2D smoothed;

float lumaAt(vec2 place) { return textureLod(toned, place / CAMERA.size, 0).a; }

// How far the border between two rows goes on before its luma strays by `leeway`, and which way that strays.
vec2 endOfEdge(vec2 start, vec2 along, float luma, float leeway) {
  vec2 end = vec2(0);
  for (int i = 0; i < 10 && abs(end.y) < leeway; ++i) {
    end.x += i < 4 ? 1.0 : i < 8 ? 2.0 : 4.0;
    end.y = lumaAt(start + along * end.x) - luma;
  }
  return end;
}

vec2 slideAt(vec2 place) {
  mat3 l;
  for (int i = 0; i < 9; ++i) l[i % 3][i / 3] = lumaAt(place + vec2(i % 3 - 1, i / 3 - 1));
  float own = l[1][1];
  vec4 sides = vec4(l[0][1], l[2][1], l[1][0], l[1][2]);
  float high = max(max(max(sides.x, sides.y), max(sides.z, sides.w)), own);
  float contrast = high - min(min(min(sides.x, sides.y), min(sides.z, sides.w)), own);
  if (contrast < max(1.0 / 32.0, high / 8.0)) return vec2(0);

  const vec3 kBend = vec3(1, -2, 1);
  const vec3 kTent = vec3(1, 2, 1);
  bool level = dot(abs(kBend * l), kTent) >= dot(abs(l * kBend), kTent);
  vec2 pair = level ? sides.zw : sides.xy;
  bool forwards = abs(pair.y - own) > abs(pair.x - own);
  float other = forwards ? pair.y : pair.x;
  vec2 across = (level ? vec2(0, 1) : vec2(1, 0)) * (forwards ? 1.0 : -1.0);

  float border = 0.5 * (own + other);
  vec2 first = endOfEdge(place + 0.5 * across, across.yx, border, 0.25 * abs(other - own));
  vec2 second = endOfEdge(place + 0.5 * across, -across.yx, border, 0.25 * abs(other - own));
  vec2 nearer = first.x < second.x ? first : second;
  float onStep = nearer.y * (own - border) < 0.0 ? 0.5 - nearer.x / (first.x + second.x) : 0.0;
  // A speck has no edge to follow, and is known by how far it is from its neighbours' mean.
  float speck = smoothstep(0.0, 1.0, abs((dot(kTent * l, kTent) - 4.0 * own) / 12.0 - own) / contrast);
  return across * max(onStep, 0.75 * speck * speck);
}

void main() {
  ivec2 pixel = ivec2(gl_GlobalInvocationID);
  if (isOffPicture(pixel)) return;
  vec2 place = vec2(pixel) + 0.5;
  imageStore(smoothed, pixel, nearestHalf(textureLod(toned, (place + slideAt(place)) / CAMERA.size, 0)));
}
