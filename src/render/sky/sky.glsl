// The sky without its sun: as it is seen, as a probe's ray meets it, and as a coat mirrors it.
uniform sampler2D sky;
uniform sampler2D softSky;
uniform sampler3D glossySky;

// The pictures repeat, so the poles are kept apart here.
vec2 skyUv(vec3 direction, int rows) {
  vec2 uv = panoramaUv(direction, daylight.skyTurn);
  return vec2(uv.x, clamp(uv.y, 0.5 / float(rows), 1.0 - 0.5 / float(rows)));
}

vec3 skyRadiance(vec3 direction) { return textureLod(sky, skyUv(direction, textureSize(sky, 0).y), 0).rgb; }

vec3 softSkyRadiance(vec3 direction) {
  int rows = textureSize(softSky, 0).y;
  vec2 uv = skyUv(direction, rows);
  // A photograph has ground below its horizon.
  return textureLod(softSky, vec2(uv.x, min(uv.y, 0.5 - 0.5 / float(rows))), 0).rgb;
}

vec3 mirroredSky(vec3 direction, float roughness) {
  ivec3 size = textureSize(glossySky, 0);
  float level = roughness * float(size.z);
  vec3 blurred = textureLod(glossySky, vec3(skyUv(direction, size.y), (max(level, 1.0) - 0.5) / float(size.z)), 0).rgb;
  return level < 1.0 ? mix(skyRadiance(direction), blurred, level) : blurred;
}
