#version 460
// Takes light through the lens and the film to the display's encoded values.
#include "render/frame.glsl"
#include "render/lens/exposure.glsl"
#include "render/lens/glow.glsl"

layout(local_size_x = 8, local_size_y = 8) in;

// Without the first, the values are only encoded.
layout(constant_id = 0) const bool kIsLight = true;
layout(constant_id = 1) const bool kHasLens = true;
layout(constant_id = 2) const bool kGlows = true;
layout(constant_id = 3) const int kCurveRows = 0;
layout(constant_id = 4) const bool kHasCube = false;

uniform sampler2D blended;
uniform sampler2D glow;
uniform sampler2D lensDirt;
// The low and high inputs of `ColourTable`'s curves and of its cube, and then the curves' rows.
layout(scalar) readonly buffer Grade { vec3 grade[]; };
uniform sampler3D gradeCube;
layout(rgba16f) writeonly uniform image2D toned;

vec3 throughLens(vec3 light, vec2 uv, vec2 size) {
  if (frame.lens.aberration > 0.0) {
    vec2 aside = (uv - 0.5) * (frame.lens.aberration * size.y * frame.drawnScale / CAMERA.size.y / length(size));
    light.rb = vec2(textureLod(blended, uv - aside, 0).r, textureLod(blended, uv + aside, 0).b);
  }
  if (kGlows) light += frame.lens.glowIntensity * (textureLod(glow, uv, 0).rgb * textureLod(lensDirt, uv, 0).rgb - glowing(light));
  return max(light, 0.0) * vignetteAt(uv, size.x / size.y, frame.lens.vignette.x, frame.lens.vignette.y);
}

vec3 graded(vec3 colour) {
  if (kCurveRows > 0) {
    int last = kCurveRows - 1;
    vec3 place = clamp((colour - grade[0]) / (grade[1] - grade[0]), 0.0, 1.0) * float(last);
    ivec3 below = min(ivec3(place), last - 1);
    for (int i = 0; i < 3; ++i) colour[i] = mix(grade[4 + below[i]][i], grade[5 + below[i]][i], place[i] - float(below[i]));
  }
  if (kHasCube) {
    float side = float(textureSize(gradeCube, 0).x);
    vec3 place = clamp((colour - grade[2]) / (grade[3] - grade[2]), 0.0, 1.0);
    colour = textureLod(gradeCube, (place * (side - 1.0) + 0.5) / side, 0).rgb;
  }
  return clamp(colour, 0.0, 1.0);
}

void main() {
  ivec2 pixel = ivec2(gl_GlobalInvocationID);
  vec2 size = vec2(imageSize(toned));
  if (any(greaterThanEqual(pixel, ivec2(size)))) return;
  vec3 light = texelFetch(blended, pixel, 0).rgb;
  if (kHasLens) light = throughLens(light, (vec2(pixel) + 0.5) / size, size);
  vec3 shown = kIsLight ? graded(developed(frame.lens.film, light * exposureGain())) : encodeSrgb(light / kRadianceScale);
  imageStore(toned, pixel, nearestHalf(vec4(shown, luminance(shown))));
}
