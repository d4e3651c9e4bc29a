// The sun's first bounce from the leaves and the ground next to a point, which the probes leave out.
#include "render/probes/canopy.glsl"
#include "render/shadow/shadow.glsl"

// Follows one short ray through the canopy's cells, and reads the shadows at one of the places where it is stopped.
// `start` is relative to the camera.
vec3 nearBounceFrom(vec3 start, vec3 direction, bool fromWood, vec2 noise) {
  const int kSteps = 3;
  vec3 picked = start;
  vec3 pickedUvw = vec3(0);
  vec2 pickedExtinction = vec2(0);
  float total = 0;
  float through = 1;
  float lastRange = 0;
  float lastAbove = max(canopyCellAt(CAMERA.origin + start).w, 0.0);
  for (int i = 0; i < kSteps && through > 0.0; ++i) {
    vec2 ends = vec2(i, i + 1) / float(kSteps);
    ends *= ends * kNearBounceRange;
    float range = mix(ends.x, ends.y, noise.x);
    vec3 point = start + direction * range;
    vec4 cell = canopyCellAt(CAMERA.origin + point);
    vec3 uvw = cell.xyz;
    float above = cell.w;
    vec2 extinction = above < 0.0 ? vec2(0) : extinctionAt(uvw);
    float stopped = above < 0.0 ? through : through * (1.0 - exp(-extinctionAlong(extinction, direction) * (ends.y - ends.x)));
    through -= stopped;
    if (above < 0.0) point = start + direction * mix(lastRange, range, lastAbove / (lastAbove - above)) + vec3(0, 0.03, 0);
    float weight = stopped * nearBounceShare(range);
    // A trunk is smeared over the cells round it, and must not light itself. It is known by stopping no upright ray.
    if (fromWood && extinction.x > 0.0) weight *= min(2.0 * extinction.y / extinction.x, 1.0);
    total += weight;
    if (fract(noise.y + 0.618034 * float(i)) * total < weight) {
      picked = point;
      pickedUvw = uvw;
      pickedExtinction = extinction;
    }
    lastRange = range;
    lastAbove = above;
  }
  if (total < 1e-3) return vec3(0);
  ShadowPoint shadow = findShadow(picked, noise.y);
  float sun = sunAtOneTap(shadow);
  if (sun == 0.0) return vec3(0);
  if (!castsCover(shadow)) sun *= slabAt(probeUvw(CAMERA.origin + picked), 0).a;
  return (pickedExtinction == vec2(0) ? sunlitGround(pickedUvw.xy) : sunlitCanopy(pickedUvw, pickedExtinction)) * (sun * total);
}

// From one ray to each side that the surface takes light from, each weighed by how much of it the surface passes on.
vec3 nearBounce(ivec2 pixel, vec3 position, SurfacePoint point, bool isWood) {
  vec2 noise = vec2(pixelNoise(pixel), otherPixelNoise(pixel));
  vec3 direction = unitOr(point.normal + spiralDirection(0, 1, whitePixelNoise(pixel)), point.normal);
  vec3 front = nearBounceFrom(position, direction, isWood, noise);
  if (point.translucency == 0.0) return front;
  vec3 passed = transmittedShare(point.albedo, point.translucency);
  // Leaves grow in bunches, so one has more neighbours than its cell's mean.
  const float kCrowding = 1.28;
  return kCrowding * mix(front, nearBounceFrom(position, -direction, false, noise), passed / (passed + point.albedo + 0.04));
}

// The sun off the white water of the falls, which no probe sees. It is read at one place on each.
vec3 bounceFromFalls(vec3 position, vec3 normal, vec2 noise) {
  float share = 0;
  for (uint i = 0; i < scene.sprayCount; ++i) {
    Spray fall = scene.sprays[i];
    vec3 white = mix(fall.lip, fall.foot, vec3(noise.x, noise.x * noise.x, noise.x)) - CAMERA.origin;
    white += fall.halfSide * (2.0 * noise.y - 1.0);
    float range = distance(white, position);
    float area = length(fall.halfSide) * (fall.lip.y - fall.foot.y);
    float seen = max(dot(normal, white - position), 0.0) / range * area / (kPi * range * range + area);
    if (seen > 0.002) share += (seen - 0.002) * sunAtOneTap(findShadow(white, noise.y));
  }
  const float kMeanCosine = 0.55;
  return daylight.sunIrradiance * (share * kFoamAlbedo * kMeanCosine / kPi);
}
