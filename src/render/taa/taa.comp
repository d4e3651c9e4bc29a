#version 460
// Gathers the jittered frame's samples into a history that may be larger (Karis 2014). The history's alpha is the
// weight that it has gathered. While nothing moves, it is a plain weighted average.
#include "render/frame.glsl"
#include "render/lens/exposure.glsl"
#include "render/taa/filter.h"

layout(local_size_x = 8, local_size_y = 8) in;

uniform sampler2D focused;
uniform sampler2D depths;
uniform sampler2D motions;
uniform sampler2D history;
layout(rgba16f) writeonly uniform image2D blended;

// The most weight that a history keeps: at rest on the picture, and when it is resampled between pixels.
const float kRestingWeight = 7;
const float kMovingWeight = 2.5;
// A pixel with less than this makes up the rest from a wider filter. In a still, that blur would stay.
const float kLeastMovingWeight = 1;
const float kLeastStillWeight = 0.15;

// In motion a pixel has few samples, so its filter is wider.
const float kMovingFilter = 0.75;

// Averaging compressed colours keeps one bright sample from taking over a pixel. They are in YCoCg.
vec3 compress(vec3 colour, float gain) {
  vec3 c = vec3(dot(colour, vec3(0.25, 0.5, 0.25)), 0.5 * (colour.r - colour.b), dot(colour, vec3(-0.25, 0.5, -0.25))) * gain;
  return c / (1.0 + c.x);
}

vec3 expand(vec3 c, float gain) {
  return max(vec3(c.x + c.y - c.z, c.x + c.z, c.x - c.y - c.z), 0.0) / (gain * max(1.0 - c.x, 1e-5));
}

vec4 historyTap(vec2 place, vec2 size, float gain) {
  vec4 tap = textureLod(history, place / size, 0);
  return vec4(compress(tap.rgb, gain), tap.a);
}

// Catmull-Rom in five bilinear taps, which blurs far less over many frames than one would.
vec4 sampleHistory(vec2 place, vec2 size, float gain) {
  vec2 centre = floor(place - 0.5) + 0.5;
  vec2 f = place - centre;
  vec2 before = f * (-0.5 + f * (1.0 - 0.5 * f));
  vec2 after = f * f * (-0.5 + 0.5 * f);
  vec2 inner = 1.0 - before - after;
  vec2 middle = centre + f * (0.5 + f * (2.0 - 1.5 * f)) / inner;
  vec4 first = historyTap(middle, size, gain);
  vec4 sum = vec4(first.xyz, 1) * (inner.x * inner.y);
  sum += vec4(historyTap(vec2(centre.x - 1.0, middle.y), size, gain).xyz, 1) * (before.x * inner.y);
  sum += vec4(historyTap(vec2(centre.x + 2.0, middle.y), size, gain).xyz, 1) * (after.x * inner.y);
  sum += vec4(historyTap(vec2(middle.x, centre.y - 1.0), size, gain).xyz, 1) * (inner.x * before.y);
  sum += vec4(historyTap(vec2(middle.x, centre.y + 2.0), size, gain).xyz, 1) * (inner.x * after.y);
  return vec4(sum.xyz / sum.w, first.a);
}

// What the 3 x 3 samples round a pixel tell.
struct Samples {
  // Weighted sums and their weights: by the pixel's own filter, and by one as wide as the samples are apart.
  vec4 sharp;
  vec4 soft;
  vec3 mean;
  vec3 spread;
  vec3 low;
  vec3 high;
  // The nearest to the camera, whose motion keeps an edge with what it belongs to. Among leaves at about one depth it is
  // the pixel's own.
  ivec2 foremost;
};

// With a `gain` of 0 the colours are left linear.
Samples samplesAbout(vec2 place, vec2 toFinished, float gain) {
  Samples s = Samples(vec4(0), vec4(0), vec3(0), vec3(0), vec3(1e9), vec3(-1e9), ivec2(0));
  float foremostDepth = -1;
  for (int i = 0; i < 9; ++i) {
    ivec2 wanted = ivec2(floor(place)) + ivec2(i % 3, i / 3) - 1;
    ivec2 at = heldToPicture(wanted);
    vec3 colour = texelFetch(focused, at, 0).rgb;
    if (gain > 0.0) colour = compress(colour, gain);
    vec2 off = vec2(wanted) + 0.5 - place;
    s.sharp += vec4(colour, 1) * filterWeight(length(off * toFinished));
    s.soft += vec4(colour, 1) * exp2(-3.5 * dot(off, off));
    s.mean += colour / 9.0;
    s.spread += colour * colour / 9.0;
    s.low = min(s.low, colour);
    s.high = max(s.high, colour);
    float depth = texelFetch(depths, at, 0).r * exp2(-0.2 * dot(off, off));
    if (depth > foremostDepth) s.foremost = at;
    foremostDepth = max(depth, foremostDepth);
  }
  s.spread = sqrt(max(s.spread - s.mean * s.mean, 0.0));
  return s;
}

vec4 gathered(vec4 past, Samples s, float leastWeight) {
  float weight = past.a + s.sharp.a;
  float lacking = max(leastWeight - weight, 0.0);
  return vec4((past.rgb * past.a + s.sharp.rgb + s.soft.rgb / s.soft.a * lacking) / (weight + lacking), weight);
}

// The pixel's history, held to the colours round it now (Salvi 2016).
vec4 reprojected(ivec2 pixel, vec2 size, Samples s, float gain) {
  vec3 found = texelFetch(motions, s.foremost, 0).xyz;
  vec2 motion = found.xy * size / CAMERA.size;
  vec2 place = vec2(pixel) + 0.5 + motion;
  if (place != clamp(place, vec2(0), size)) return vec4(0);
  vec4 past = sampleHistory(place, size, gain);
  vec3 held = clamp(past.xyz, max(s.low, s.mean - 1.5 * s.spread), max(min(s.high, s.mean + 1.5 * s.spread), s.low));
  return vec4(held, min(past.a, mix(kRestingWeight, kMovingWeight, min(2.0 * length(motion), 1.0))) / (1.0 + 2.0 * found.z));
}

void main() {
  ivec2 pixel = ivec2(gl_GlobalInvocationID);
  vec2 size = vec2(imageSize(blended));
  if (any(greaterThanEqual(pixel, ivec2(size)))) return;
  vec2 toFinished = size / CAMERA.size;
  vec2 place = (vec2(pixel) + 0.5) / toFinished + CAMERA.jitter;
  vec4 result;
  bool flows = frame.flows != 0 && texelFetch(motions, heldToPicture(ivec2(place)), 0).z > 0.0;
  if ((frame.still == 0 || flows) && frame.blend < 1.0) {
    float gain = max(0.6 * exposureGain(), 1e-6);
    Samples s = samplesAbout(place, toFinished * kMovingFilter, gain);
    result = gathered(reprojected(pixel, size, s, gain), s, kLeastMovingWeight);
    result.rgb = expand(result.rgb, gain);
  } else {
    result = frame.blend < 1.0 ? texelFetch(history, pixel, 0) : vec4(0);
    if (frame.blend > 0.0) result = gathered(result, samplesAbout(place, toFinished, 0.0), kLeastStillWeight);
  }
  imageStore(blended, pixel, nearestHalf(min(result, kMostHalf)));
}
