// How much of the sun a point sees. Points are relative to the camera.
uniform sampler2DArray shadowMaps;

struct ShadowPoint {
  // `kViews` where no view covers the point.
  uint view;
  vec2 uv;
  float depth;
};

vec3 shadowClipOf(uint view, vec3 position) {
  return (frame.views[view].toClip * vec4(position + (CAMERA.origin - frame.views[view].origin), 1)).xyz;
}

// The finest view that holds the point. `noise` frays the border, which TAA turns into a blend.
ShadowPoint findShadow(vec3 position, float noise) {
  for (uint view = 1; view < kViews; ++view) {
    vec3 clip = shadowClipOf(view, position);
    // A far shadow moves in strides, so its border is kept to what it holds wherever the camera is, and moves smoothly.
    vec2 fromCamera = (mat3(frame.views[view].toClip) * position).xy;
    if (view > kCascades && view < kViews - 1 && length(fromCamera) > 0.8 - 0.25 * noise) continue;
    if (max(abs(clip.x), abs(clip.y)) < 0.97 - 0.1 * noise && clip.z > 0.0) {
      return ShadowPoint(view, clip.xy * 0.5 + 0.5, clip.z);
    }
  }
  return ShadowPoint(kViews, vec2(0), 0);
}

// From the last view alone, which holds the whole world.
float sunInWorldsAir(vec3 position) {
  const uint kView = kViews - 1;
  vec3 clip = shadowClipOf(kView, position);
  if (max(abs(clip.x), abs(clip.y)) >= 1.0) return 1.0;
  return float(textureLod(shadowMaps, vec3(clip.xy * 0.5 + 0.5, kView - 1), 0).r <= max(clip.z, 0.0));
}

float sunAtOneTap(ShadowPoint point) {
  return point.view == kViews ? 1.0 : float(textureLod(shadowMaps, vec3(point.uv, point.view - 1), 0).r <= point.depth);
}

bool castsCover(ShadowPoint point) { return point.view != kViews && frame.views[point.view].drawsCover != 0; }
