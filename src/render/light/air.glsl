// The haze between the camera and what it sees. Near by it is shadowed, which makes shafts; beyond, it is in open light.

// The haze thins by a factor of e in this many metres of height.
const float kHazeHeight = 350;
const float kShadowedLength = 140;
const int kAirSteps = 10;
// Fine haze scatters blue more than red.
const vec3 kHazeColour = vec3(0.72, 1, 1.5);

float henyeyGreenstein(float cosine, float g) {
  float spread = 1.0 + g * g - 2.0 * g * cosine;
  return (1.0 - g * g) / (4.0 * kPi * spread * sqrt(spread));
}

// The optical depth from the camera, for the middle of the spectrum.
float hazeDepth(vec3 direction, float range) {
  float rise = clamp(direction.y * range / kHazeHeight, -20.0, 1e4);
  float mean = abs(rise) < 1e-2 ? 1.0 - 0.5 * rise : (1.0 - exp(-rise)) / rise;
  return scene.fogDensity * exp(min(-CAMERA.origin.y / kHazeHeight, 2.0)) * range * mean;
}

vec3 throughAir(vec3 radiance, vec3 direction, float range, vec2 noise) {
  if (scene.fogDensity == 0.0) return radiance;
  // The strong forward glow comes from large drops, which have no colour of their own.
  float cosine = dot(direction, scene.toSun);
  vec3 glow = scene.sunIrradiance * (0.25 * henyeyGreenstein(cosine, 0.7)) / kHazeColour;
  vec3 sunlight = glow + scene.sunIrradiance * (0.35 / (4.0 * kPi));

  float near = min(range, kShadowedLength);
  vec3 nearLight = vec3(0);
  for (int i = 0; i < kAirSteps; ++i) {
    // Steps lengthen with distance, so each is weighted by its length.
    float along = (float(i) + noise.x) / float(kAirSteps);
    vec3 point = direction * (near * along * along);
    nearLight += sunlight * (sunInAir(point, noise.y) * (2.0 * float(i) + 1.0) / float(kAirSteps * kAirSteps));
  }
  nearLight += meanRadiance(canopyUvw(CAMERA.origin + direction * (near * noise.y))) * scene.ambientEnergy;
  // Far haze is lit as the low sky is, so that the hills pale into it.
  vec3 farLight = 0.6 * glow + 0.8 * skyRadiance(vec3(direction.x, 0.12, direction.z));

  vec3 throughNear = exp(-kHazeColour * hazeDepth(direction, near));
  vec3 throughAll = exp(-kHazeColour * hazeDepth(direction, range));
  return radiance * throughAll + farLight * (throughNear - throughAll) + nearLight * (1.0 - throughNear);
}
