// What water mirrors: the picture where a ray stays on it, and otherwise the canopy's cells, the hills and the sky.
// Points are relative to the camera.

struct Mirrored {
  vec3 radiance;
  float range;
};

// The cells know how much of the sky a crown lets through, but not where its gaps are. These are made up, with the same
// mean, or it would mirror as a smear.
float withGaps(float through, vec3 crown) {
  float leafiness = 0.45 * valueNoise(crown * 0.8) + 0.35 * valueNoise(crown * 2.6) + 0.2 * valueNoise(crown * 7.0);
  float rank = 1.0 / (1.0 + exp(15.0 * (0.5 - leafiness)));
  float blur = 0.4 * min(through, 1.0 - through) + 1e-4;
  return smoothstep(-blur, blur, through - rank);
}

// The ray is lit at one of the places where it is stopped, picked by how much of it each stops.
Mirrored mirroredWorld(vec3 start, vec3 direction, float roughness, vec2 noise) {
  const int kSteps = 30;
  const float kGrowth = 1.17;
  // Makes up for the crowns that long strides miss.
  const float kStepOver = 1.3;
  vec4 picked = vec4(0);
  float pickedRange = 200;
  float through = 1;
  float end = 1.5;
  for (int i = 0; i < kSteps && through > 0.02; ++i) {
    float stride = end * (kGrowth - 1.0);
    float range = end - 1.5 + stride * noise.x;
    end += stride;
    vec4 cell = canopyCellAt(CAMERA.origin + start + direction * range);
    if (cell.xy != clamp(cell.xy, 0.0, 1.0)) break;
    float stopped = cell.w < 0.0 ? through : through * (1.0 - exp(-extinctionAlong(extinctionAt(cell.xyz), direction) * stride * kStepOver));
    through -= stopped;
    if (fract(noise.y + 0.618034 * float(i)) * (1.0 - through) < stopped) {
      picked = cell;
      pickedRange = range;
    }
  }
  through = mix(withGaps(through, CAMERA.origin + start + direction * 20.0), through, smoothstep(10.0, 40.0, length(start)));
  vec3 beyond = mirroredSky(direction, roughness - 0.1);
  if (through > 0.1 && roughness < 0.25) {
    vec3 sharp = withClouds(daylight.clouds, skyRadiance(direction), CAMERA.origin, direction, 8, noise.x);
    beyond = mix(sharp, beyond, smoothstep(0.1, 0.25, roughness));
  }
  for (float range = 250.0 * (1.0 + noise.x); scene.landReach > 0.0 && range < scene.landReach; range *= 2.0) {
    vec3 point = CAMERA.origin + start + direction * range;
    if (point.y > landHeightAt(point.xz)) continue;
    vec3 haze = hazeLight(dot(direction, daylight.toSun), daylight.sunIrradiance, daylight.open.mean);
    beyond = mix(haze, 3.0 * kDistantWood * daylight.open.mean, throughHaze(scene.air, CAMERA.origin.y, direction.y, range));
    break;
  }
  if (through > 0.999) return Mirrored(beyond, pickedRange);

  vec3 point = start + direction * pickedRange - vec3(0, min(picked.w - 0.1, 0.0), 0);
  float sun = sunAtOneTap(findShadow(point, noise.y));
  vec3 ambient = slabAt(probeUvw(CAMERA.origin + point), 0).rgb * scene.ambientEnergy;
  vec3 stopper = picked.w < 0.0 ? sunlitGround(picked.xy) * sun + groundAlbedoAt(picked.xy) * ambient
                                : sunlitCanopy(picked.xyz, extinctionAt(picked.xyz) + 1e-6) * sun + canopyAlbedoAt(picked.xyz) * ambient;
  return Mirrored(mix(stopper, beyond, through), pickedRange);
}

// How far the ray is behind what the picture shows there, in metres.
float behindPicture(vec4 clip) {
  return clip.w - CAMERA.near / max(texelFetch(depths, min(ivec2(pixelOf(clip, CAMERA.size)), ivec2(CAMERA.size) - 1), 0).r, 1e-12);
}

// Returns how far to trust what it found: 0 for a miss, and fading towards the picture's edges.
float mirroredPicture(vec3 start, vec3 direction, float noise, out Mirrored found) {
  const int kSteps = 32;
  vec4 from = CAMERA.toClip * vec4(start, 1);
  vec4 along = CAMERA.toClip * vec4(direction, 0);
  float before = 0;
  for (int i = 0; i < kSteps; ++i) {
    float range = (0.4 + 0.04 * from.w) * (exp2(0.25 * (float(i) + noise)) - 1.0) + 0.03;
    vec4 clip = from + along * range;
    if (clip.w < CAMERA.near || max(abs(clip.x), abs(clip.y)) >= clip.w) return 0.0;
    float behind = behindPicture(clip);
    if (behind > 0.0 && behind < 2.0 * (range - before) + 0.1) {
      for (int k = 0; k < 4; ++k) {
        float middle = 0.5 * (before + range);
        float there = behindPicture(from + along * middle);
        if (there > 0.0 && there < behind + 0.1) range = middle; else before = middle;
      }
      clip = from + along * range;
      found = Mirrored(texelFetch(lit, min(ivec2(pixelOf(clip, CAMERA.size)), ivec2(CAMERA.size) - 1), 0).rgb / kRadianceScale, range);
      return 1.0 - smoothstep(0.88, 1.0, -clip.y / clip.w);
    }
    before = range;
  }
  return 0.0;
}
