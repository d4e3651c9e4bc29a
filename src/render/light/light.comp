#version 460
// Lights each pixel with the sun and the probes, and looks at it through the air. The result is already exposed.
#include "render/frame.glsl"
#include "render/resolve/read_gbuffer.glsl"
#include "render/shadow/shadow.glsl"
#include "render/probes/probes.glsl"
#include "render/light/sky.glsl"
#include "render/light/air.glsl"

layout(local_size_x = 8, local_size_y = 8) in;

layout(rgba16f) writeonly uniform image2D lit;

const float kSkyRange = 1e5;
// Keeps the sun's disc within a half float.
const float kBrightest = 1000;

bool isCrown(Texel texel) { return texel.surface == kSurfaceLeaf || texel.surface == kSurfaceImpostor; }

vec3 skyWithSun(vec3 direction) {
  bool onDisc = distance(direction, scene.toSun) < kSunRadius;
  return skyRadiance(direction) + (onDisc ? scene.sunIrradiance / (kPi * kSunRadius * kSunRadius) : vec3(0));
}

vec3 sunlight(Texel texel, vec3 position, vec3 toViewer, vec2 noise) {
  vec3 response = scatter(texel.point, toViewer, scene.toSun);
  if (response == vec3(0)) return response;
  vec3 facing = isThin(texel.surface) && dot(texel.facing, scene.toSun) < 0.0 ? -texel.facing : texel.facing;
  // An impostor's quad says nothing of how its leaves lie.
  if (texel.surface == kSurfaceImpostor) facing = scene.toSun;
  uint view;
  float sun = sunOnSurface(position, facing, noise, view);
  // Where ground cover casts no shadows, its own occlusion stands in for them.
  if (texel.surface == kSurfaceBlade && (view == kViews || frame.views[view].drawsCover == 0)) {
    sun *= texel.occlusion * texel.occlusion;
  }
  return scene.sunIrradiance * response * (sun * texel.sunShare);
}

vec3 softLight(Texel texel, vec3 position, vec3 toViewer) {
  vec3 world = CAMERA.origin + position + texel.facing * 0.3;
  vec3 uvw = canopyUvw(world);
  // The probes know a crown's depths only within the square. Beyond it, the open sky and the crown's own AO do.
  float beyond = beyondGround(world.xz);
  uvw.z = mix(uvw.z, 1.0, beyond);
  float occlusion = isCrown(texel) ? mix(sqrt(texel.occlusion), texel.occlusion, beyond) : texel.occlusion;
  Ambient ambient = ambientAt(uvw);
  vec3 normal = texel.point.normal;
  vec3 mirrored = radianceAbout(ambient, reflect(-toViewer, normal)) * occlusion;
  return scatterAmbient(texel.point, toViewer, radianceAbout(ambient, normal), radianceAbout(ambient, -normal), mirrored) *
         (occlusion * scene.ambientEnergy);
}

void main() {
  ivec2 pixel = ivec2(gl_GlobalInvocationID);
  if (any(greaterThanEqual(pixel, ivec2(CAMERA.size)))) return;
  vec3 ray = rayThrough(pixel);
  vec3 direction = normalize(ray);
  vec2 noise = vec2(pixelNoise(pixel), otherPixelNoise(pixel));
  float depth = texelFetch(depths, pixel, 0).r;

  vec3 radiance;
  float range = kSkyRange;
  if (depth == 0.0) {
    radiance = skyWithSun(direction);
  } else {
    vec3 position = ray * (CAMERA.near / depth);
    Texel texel = texelAt(pixel);
    texel.point.normal = facingViewer(texel.point, -direction, isCrown(texel));
    radiance = sunlight(texel, position, -direction, noise) + softLight(texel, position, -direction);
    range = length(position);
  }
  imageStore(lit, pixel, vec4(min(throughAir(radiance, direction, range, noise) * frame.exposure, kBrightest), 1));
}
