// What the culling shaders share. They list meshlets by prefix sums, so the lists' order never depends on timing.
#include "render/frame.glsl"
#include "render/scene/vertices.glsl"

layout(local_size_x = kCullGroup) in;

layout(constant_id = 0) const uint kFirstView = 0;
layout(constant_id = 1) const bool kCulling = true;

bool touchesFrustum(uint view, vec4 sphere) {
  bool inside = true;
  for (int i = 0; i < 5; ++i) inside = inside && dot(frame.views[view].planes[i], vec4(sphere.xyz, 1)) > -sphere.w;
  return inside;
}

bool inFrustum(uint view, vec4 sphere) { return !kCulling || touchesFrustum(view, sphere); }

// From the camera to a point that is relative to `origin`: now, and a moment ago.
vec2 rangesTo(vec3 point, vec3 origin) {
  return vec2(length(point + (origin - CAMERA.origin)), length(point + (origin - frame.trailingEye)));
}

float leastRangeTo(vec3 point, vec3 origin) {
  vec2 ranges = rangesTo(point, origin);
  return min(ranges.x, ranges.y);
}

uint groupsFor(uint count, uint groupSize) { return (count + groupSize - 1) / groupSize; }

uvec3 dispatchOf(uint groups) { return uvec3(min(groups, kDispatchWidth), groupsFor(groups, kDispatchWidth), 1); }

uint flatGroup() { return gl_WorkGroupID.y * gl_NumWorkGroups.x + gl_WorkGroupID.x; }

// The run of a list's items that falls to this invocation, when one group shares out the whole list.
uvec2 shareOf(uint count) { return min(groupsFor(count, kCullGroup) * (gl_LocalInvocationIndex + uvec2(0, 1)), count); }

shared uvec4 scanned[kCullGroup];

// The sum over the invocations before this one, and over all of them. The whole group must call it.
uvec4 scan(uvec4 value, out uvec4 total) {
  uint self = gl_LocalInvocationIndex;
  uvec4 sum = value;
  for (uint reach = 1; reach < kCullGroup; reach *= 2) {
    scanned[self] = sum;
    barrier();
    if (self >= reach) sum += scanned[self - reach];
    barrier();
  }
  scanned[self] = sum;
  barrier();
  total = scanned[kCullGroup - 1];
  barrier();
  return sum - value;
}
