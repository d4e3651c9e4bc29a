#version 460
// Takes light through the lens and the film to the display's encoded values.
#include "render/frame.glsl"
#include "render/lens/exposure.glsl"
#include "render/lens/glow.glsl"
#include "world/shading/local_exposure.h"

layout(local_size_x = 8, local_size_y = 8) in;

// Without the first, the values are only encoded.
layout(constant_id = 0) const bool kIsLight = true;
layout(constant_id = 1) const bool kHasLens = true;
layout(constant_id = 2) const bool kGlows = true;

uniform sampler2D blended;
uniform sampler3D localLight;
uniform sampler2D glow;
uniform sampler2D lensDirt;
layout(rgba16f) writeonly uniform image2D toned;

vec3 throughLens(vec3 light, vec2 uv, vec2 size) {
  if (frame.lens.aberration > 0.0) {
    vec2 aside = (uv - 0.5) * (frame.lens.aberration * size.y * frame.drawnScale / CAMERA.size.y / length(size));
    light.rb = vec2(textureLod(blended, uv - aside, 0).r, textureLod(blended, uv + aside, 0).b);
  }
  if (kGlows) light += frame.lens.glowIntensity * (textureLod(glow, uv, 0).rgb * textureLod(lensDirt, uv, 0).rgb - glowing(light));
  float stops = stopsOf(light * exposureGain());
  light *= localGain(frame.lens.film, stops, textureLod(localLight, vec3(uv, (lightLayerOf(stops) + 0.5) / float(kLightCells.z)), 0).xy);
  return max(light, 0.0) * vignetteAt(uv, size.x / size.y, frame.lens.vignette.x, frame.lens.vignette.y);
}

void main() {
  ivec2 pixel = ivec2(gl_GlobalInvocationID);
  vec2 size = vec2(imageSize(toned));
  if (any(greaterThanEqual(pixel, ivec2(size)))) return;
  vec3 light = texelFetch(blended, pixel, 0).rgb;
  if (kHasLens) light = throughLens(light, (vec2(pixel) + 0.5) / size, size);
  vec3 shown = kIsLight ? developed(frame.lens.film, light * exposureGain()) : encodeSrgb(light / kRadianceScale);
  imageStore(toned, pixel, nearestHalf(vec4(shown, luminance(shown))));
}
