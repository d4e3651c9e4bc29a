// How much of the sun a point sees. Points are relative to the camera.
uniform sampler2DArray shadowMaps;

const float kSunRadius = 0.00465;

struct ShadowPoint {
  // `kViews` where no view covers the point.
  uint view;
  vec2 uv;
  float depth;
};

// The finest view that holds the point. `noise` frays the border, which TAA turns into a blend.
ShadowPoint findShadow(vec3 position, float noise) {
  for (uint view = 1; view < kViews; ++view) {
    vec3 clip = (frame.views[view].toClip * vec4(position + (CAMERA.origin - frame.views[view].origin), 1)).xyz;
    if (max(abs(clip.x), abs(clip.y)) < 0.97 - 0.1 * noise && clip.z > 0.0) {
      return ShadowPoint(view, clip.xy * 0.5 + 0.5, clip.z);
    }
  }
  return ShadowPoint(kViews, vec2(0), 0);
}

// One tap, for the air.
float sunInAir(vec3 position, float noise) {
  ShadowPoint point = findShadow(position, noise);
  return point.view == kViews ? 1.0 : float(textureLod(shadowMaps, vec3(point.uv, point.view - 1), 0).r <= point.depth);
}

// Spreads `count` taps evenly over the unit disc.
vec2 discTap(int i, int count, vec2 noise) {
  float angle = float(i) * 2.39996 + noise.x * 2.0 * kPi;
  return sqrt((float(i) + noise.y) / float(count)) * vec2(cos(angle), sin(angle));
}

// Percentage-closer soft shadows (Fernando 2005): the farther the caster, the wider the penumbra. `facing` is the
// triangle's normal on the sun's side.
float sunOnSurface(vec3 position, vec3 facing, vec2 noise, out uint view) {
  ShadowPoint point = findShadow(position, noise.y);
  view = point.view;
  if (view == kViews) return 1.0;
  float size = frame.views[view].size.x;
  float texel = frame.views[view].metresPerPixel;
  float range = frame.views[view].depthRange;
  mat3 toClip = mat3(frame.views[view].toClip);
  vec3 lift = toClip * (facing * (1.5 * texel) + scene.toSun * (texel + 0.01));
  vec2 centre = (point.uv + 0.5 * lift.xy) * size;
  float depth = point.depth + lift.z;

  // Taps compare with the receiver's plane, so that a wide filter does not shadow a slope with itself.
  vec2 tilt = (toClip * facing).xy / frame.views[view].focal;
  vec2 slope = -tilt / max(dot(facing, scene.toSun), 0.2) * texel / range;

  const float kFarthestCaster = 40;
  float radius = clamp(kSunRadius * kFarthestCaster / texel, 1.0, 24.0);
  vec2 blockers = vec2(0);
  for (int i = 0; i < 4; ++i) {
    vec2 offset = i == 0 ? vec2(0) : discTap(i - 1, 3, noise) * radius;
    vec4 gaps = textureGather(shadowMaps, vec3((centre + offset) / size, view - 1)) - (depth + dot(slope, offset));
    blockers += vec2(dot(max(gaps, 0.0), vec4(1)), dot(step(0.0, gaps), vec4(1)));
  }
  if (blockers.y == 0.0) return 1.0;

  radius = clamp(kSunRadius * range * blockers.x / blockers.y / texel, 0.5, radius);
  const int kTaps = 5;
  float lit = 0;
  for (int i = 0; i < kTaps; ++i) {
    vec2 offset = discTap(i, kTaps, noise) * radius;
    vec2 corner = floor(centre + offset + 0.5);
    vec2 f = centre + offset + 0.5 - corner;
    vec4 open = step(textureGather(shadowMaps, vec3(corner / size, view - 1)), vec4(depth + dot(slope, offset)));
    lit += mix(mix(open.w, open.z, f.x), mix(open.x, open.y, f.x), f.y);
  }
  return lit / float(kTaps);
}
