// Places in the canopy volume and in the probe grid. Both cover the wooded middle of the ground, and follow its height.
#include "render/scene/ground.glsl"

vec3 canopyUvw(vec3 world) {
  return vec3(world.xz / scene.canopySize + 0.5, (world.y - groundHeight(world.xz)) / scene.canopyHeight);
}

vec3 canopyPoint(vec3 uvw) {
  vec2 place = (uvw.xy - 0.5) * scene.canopySize;
  return vec3(place.x, groundHeight(place) + uvw.z * scene.canopyHeight, place.y);
}

// Probes crowd towards the ground, where most of what is seen stands.
vec3 probeUvw(vec3 canopy) { return vec3(canopy.xy, sqrt(max(canopy.z, 0.0))); }
vec3 probePoint(vec3 uvw) { return canopyPoint(vec3(uvw.xy, uvw.z * uvw.z)); }
