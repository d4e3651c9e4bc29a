// The soft light in the woods beyond the probes. Its two shares are fitted to the reference.

// What the wood and the hill's slope leave of the open sky.
float shelterInWoods(vec3 point, bool inCrown) {
  float wooded = woodedShareAt(point.xz);
  if (wooded == 0.0) return 1.0;
  const float kReach = 40;
  vec2 fall = vec2(landHeightAt(point.xz - vec2(kReach, 0)) - landHeightAt(point.xz + vec2(kReach, 0)),
                   landHeightAt(point.xz - vec2(0, kReach)) - landHeightAt(point.xz + vec2(0, kReach)));
  vec3 slope = normalize(vec3(fall.x, kReach, fall.y));
  float turned = luminance(radianceAbout(daylight.open, slope)) / max(luminance(radianceAbout(daylight.open, vec3(0, 1, 0))), 1e-9);
  return mix(1.0, (inCrown ? 0.37 : 0.2) * min(turned, 1.0), sqrt(wooded)) * lightBelowCrowns(point);
}

// The light of the sunlit leaves round about, which are taken to be like the point's own.
vec3 bounceInWoods(vec3 position, SurfacePoint point, float noise) {
  float sun = sunAtOneTap(findShadow(position + vec3(0, 4.0 * noise, 0), noise)) * sunPastClouds(daylight.clouds, CAMERA.origin, position);
  return (point.albedo + transmittedShare(point.albedo, 1.0)) * daylight.sunIrradiance * (0.38 * woodedShareAt(CAMERA.origin.xz + position.xz) * sun / (4.0 * kPi));
}
