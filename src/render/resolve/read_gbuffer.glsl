#include "render/resolve/gbuffer.glsl"

uniform sampler2D albedos;
uniform sampler2D normals;
uniform sampler2D traits;
// Reversed, and 0 for the sky.
uniform sampler2D depths;

Texel texelAt(ivec2 pixel) {
  return unpackTexel(PackedTexel(texelFetch(albedos, pixel, 0), texelFetch(normals, pixel, 0), texelFetch(traits, pixel, 0)));
}

float depthAt(ivec2 pixel) { return texelFetch(depths, pixel, 0).r; }

// Relative to the camera.
vec3 positionAt(ivec2 pixel, float depth) { return rayThrough(pixel) * (CAMERA.near / depth); }

// With the normal that it is lit by.
Texel texelSeenAt(ivec2 pixel, vec3 toViewer) {
  Texel texel = texelAt(pixel);
  texel.point.normal = facingViewer(texel.point, toViewer, isCrown(texel));
  return texel;
}
