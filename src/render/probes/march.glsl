// Rays through the canopy's cloud, to the ground or out of the grid.
#include "render/probes/canopy.glsl"

struct March {
  vec3 origin;
  vec3 direction;
  // Where in each step its sample is, in 0..1.
  float jitter;
  // The end of the last step.
  float range;
  int steps;
  // The last sample: its place among the cells, its height, and the step's length.
  vec3 uvw;
  float above;
  float stride;
};

March startMarch(vec3 origin, vec3 direction, float jitter) {
  vec2 uv = gridUv(scene.grid, origin.xz);
  return March(origin, direction, jitter, 0, 0, vec3(uv, 0), origin.y - gridGroundAt(uv), 0);
}

float sampledRange(March m) { return m.range - (1.0 - m.jitter) * m.stride; }

// Steps lengthen with distance, and shorten near the ground, where the layers are thin. False once the ray has reached
// `limit`, met the ground or left.
bool advance(inout March m, float limit) {
  const int kCarefulSteps = 40;
  const int kMostSteps = 72;
  if (m.steps == kMostSteps || m.range >= limit) return false;
  float far = 0.7 * scene.grid.spacing / float(kColumnCells) + 0.06 * m.range;
  float low = (0.05 + 0.35 * m.above) / max(abs(m.direction.y), 0.15);
  m.stride = min(max(min(far, low), 0.5 * float(m.steps++ - kCarefulSteps)), limit - m.range);
  vec3 point = m.origin + m.direction * (m.range + m.jitter * m.stride);
  m.range += m.stride;
  vec4 cell = canopyCellAt(point);
  m.uvw = cell.xyz;
  m.above = cell.w;
  return m.above >= 0.0 && cell.xy == clamp(cell.xy, 0.0, 1.0) && (m.uvw.z < 1.0 || m.direction.y < 0.0);
}

// Whether a ray that has left the canopy goes on into a hill.
bool meetsLand(March m) {
  const float kSteepestHill = 0.6;
  if (scene.landReach == 0.0 || m.direction.y > kSteepestHill) return false;
  // Its trees are taken as a wall of this height.
  const float kWood = 12;
  for (float range = m.range + 16.0; range < scene.landReach; range *= 1.3) {
    vec3 point = m.origin + m.direction * range;
    bool outside = beyondGrid(gridUv(scene.grid, point.xz)) == 1.0;
    if (point.y < landHeightAt(point.xz) + (outside ? kWood * woodedShareAt(point.xz) : 0.0)) return true;
  }
  return false;
}

// The share of the sun that is left at a point by what lies within `limit`.
float sunThroughCanopy(inout March m, float limit) {
  float depth = 0;
  while (depth < 9.0 && advance(m, limit)) depth += extinctionAlong(extinctionAt(m.uvw), m.direction) * m.stride;
  return m.above < 0.0 || depth >= 9.0 ? 0.0 : exp(-depth);
}

float sunAt(vec3 point) {
  March m = startMarch(point, daylight.toSun, 0.5);
  float share = sunThroughCanopy(m, 1e6);
  return share > 0.0 && !meetsLand(m) && traceProps(point, daylight.toSun, 1e6).triangle < 0 ? share : 0.0;
}
