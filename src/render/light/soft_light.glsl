// All of a pixel's light but the sun's own.
uniform sampler2D softLight;
uniform sampler2D bouncedLight;

vec3 softLightAt(ivec2 pixel, Texel texel, vec3 toViewer) {
  float depth = depthAt(pixel);
  vec4 sum = vec4(0);
  for (int i = 0; i < 9; ++i) {
    ivec2 other = heldToPicture(pixel + ivec2(i % 3, i / 3) - 1);
    if (abs(depthAt(other) - depth) <= 0.03 * depth) sum += texelFetch(bouncedLight, other, 0);
  }
  vec3 bounce = sum.rgb / sum.a;
  return texelFetch(softLight, pixel, 0).rgb + scatterAmbient(texel.point, toViewer, bounce, bounce, bounce) * texel.occlusion;
}
