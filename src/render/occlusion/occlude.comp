#version 460
// Searches the depths round each pixel for what the probes and the shadow maps are too coarse to hold.
#include "render/frame.glsl"
#include "render/resolve/read_gbuffer.glsl"

layout(local_size_x = 8, local_size_y = 8) in;

layout(constant_id = 0) const bool kContactShadows = true;

// The share of the soft light, the share of the sun, and the bent normal.
layout(rgba8) writeonly uniform image2D occlusions;

// Leaves and blades are in the probes already, so only those that all but touch a surface darken it here.
const float kThinReach = 0.12;

// The cosine between the viewer and the horizon in one direction across the picture. `lowest` is the surface's own.
float horizon(ivec2 pixel, vec3 position, vec3 toViewer, vec2 reach, float lowest, float noise) {
  const int kSteps = 4;
  float highest = lowest;
  for (int i = 0; i < kSteps; ++i) {
    float along = (float(i) + noise) / float(kSteps);
    ivec2 other = ivec2(floor(vec2(pixel) + 0.5 + reach * (along * along) + normalize(reach) * 1.2));
    if (any(lessThan(other, ivec2(0))) || isOffPicture(other)) break;
    float depth = depthAt(other);
    if (depth == 0.0) continue;
    vec3 offset = positionAt(other, depth) - position;
    float range = length(offset);
    float nearness = clamp(2.0 - 2.0 * range / (scene.ssaoRadius * (isThinAt(depth) ? kThinReach : 1.0)), 0.0, 1.0);
    highest = max(highest, mix(lowest, dot(offset, toViewer) / range, nearness));
  }
  return highest;
}

// The cosine-weighted light between the viewer and a horizon, both as angles in a slice.
float arc(float horizon, float normal) { return cos(normal) + 2.0 * horizon * sin(normal) - cos(2.0 * horizon - normal); }

// GTAO (Jimenez et al. 2016). Returns the bent normal and the share that is open. Both are measured against the same
// slices with nothing in them, so open ground has no noise.
vec4 ambientOcclusion(ivec2 pixel, vec3 position, vec3 normal, float pixelWidth, vec2 noise) {
  const int kSlices = 2;
  float reach = min(scene.ssaoRadius / pixelWidth, 0.12 * CAMERA.size.y);
  if (reach < 1.5) return vec4(normal, 1);
  vec3 toViewer = -normalize(position);
  // The normal is rounded, and a sample is off its slice, so the surface would shade itself a little.
  position += normal * (0.5 * pixelWidth);
  vec2 open = vec2(1e-6);
  vec3 bend = vec3(0);
  for (int slice = 0; slice < kSlices; ++slice) {
    float angle = (float(slice) + noise.x) * kPi / float(kSlices);
    vec2 across = vec2(cos(angle), sin(angle));
    vec3 tangent = frame.pixelToRay * vec3(across, 0);
    tangent = normalize(tangent - toViewer * dot(tangent, toViewer));
    vec2 projected = vec2(max(dot(normal, toViewer), 1e-3), dot(normal, tangent));
    float lean = atan(projected.y, projected.x);
    float ahead = acos(min(horizon(pixel, position, toViewer, across * reach, -sin(lean), noise.y), 1.0));
    float behind = -acos(min(horizon(pixel, position, toViewer, -across * reach, sin(lean), noise.y), 1.0));
    open += length(projected) * vec2(arc(ahead, lean) + arc(behind, lean), arc(lean + kPi / 2.0, lean) + arc(lean - kPi / 2.0, lean));
    float middle = 0.5 * (ahead + behind);
    bend += length(projected) * (toViewer * (cos(middle) - cos(lean)) + tangent * (sin(middle) - sin(lean)));
  }
  return vec4(normalize(normal + bend / float(kSlices)), open.x / open.y);
}

// 0 if something on the picture stands between the point and the sun, close by.
float contactShadow(vec3 position, vec3 facing, float pixelWidth, float noise) {
  const int kSteps = 8;
  if (scene.contactShadowLength < 2.0 * pixelWidth) return 1.0;
  vec4 start = CAMERA.toClip * vec4(position + facing * (1.5 * pixelWidth), 1);
  vec4 whole = CAMERA.toClip * vec4(daylight.toSun * scene.contactShadowLength, 0);
  for (int i = 0; i < kSteps; ++i) {
    float along = (float(i) + noise) / float(kSteps);
    vec4 clip = start + whole * (along * along);
    if (clip.w < CAMERA.near || max(abs(clip.x), abs(clip.y)) >= clip.w) break;
    float depth = depthAt(min(ivec2(pixelOf(clip, CAMERA.size)), ivec2(CAMERA.size) - 1));
    float behind = clip.w - CAMERA.near / max(depth, 1e-12);
    float thickness = (isThinAt(depth) ? 0.01 : 0.2) * (0.25 + along);
    if (behind > 0.0 && behind < thickness) return 0.0;
  }
  return 1.0;
}

void main() {
  ivec2 pixel = ivec2(gl_GlobalInvocationID);
  if (isOffPicture(pixel)) return;
  float depth = depthAt(pixel);
  if (depth == 0.0) return;
  vec3 position = positionAt(pixel, depth);
  vec3 facing = unpackDirection(texelFetch(traits, pixel, 0).xy);
  float pixelWidth = CAMERA.metresPerPixel * CAMERA.near / depth;
  vec2 noise = vec2(pixelNoise(pixel), otherPixelNoise(pixel));

  vec4 open = ambientOcclusion(pixel, position, facing, pixelWidth, noise);
  bool facesSun = dot(facing, daylight.toSun) > 0.0;
  float sun = kContactShadows && facesSun ? contactShadow(position, facing, pixelWidth, noise.y) : 1.0;
  imageStore(occlusions, pixel, vec4(open.w, sun, packDirection(open.xyz)));
}
