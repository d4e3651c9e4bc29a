#version 460
// Lights a tile's canopy and ground with the sun, and with the probes as they stand.
#include "render/probes/step.glsl"
#include "render/probes/march.glsl"

// In both, alpha keeps the share of the sun that arrives. The canopy's texel is multiplied by its mean extinction,
// so that filtering weighs cells by what is in them.
layout(rgba16f) uniform image3D canopyGlow;
layout(rgba16f) uniform image2D groundGlow;

// A step that puts the probes out must not read them, as they are still partly lit.
bool probesAreLit() { return probeStep.rays > 0 || probeStep.probeGroups.z == 0; }

void lightGround(ivec2 cell, vec2 uv) {
  vec2 place = gridPlace(scene.grid, uv);
  vec3 point = vec3(place.x, gridGroundAt(uv), place.y);
  float sun = probeStep.newSun != 0 ? sunAt(point + vec3(0, 0.02, 0)) : imageLoad(groundGlow, cell).a;
  vec3 light = sunlitGround(uv) * sun;
  if (probesAreLit()) light += groundAlbedoAt(uv) * radianceAbout(probeAt(probeUvw(point)), groundNormalAt(uv));
  imageStore(groundGlow, cell, nearestHalf(vec4(light, sun)));
}

void main() {
  ivec3 cell = ivec3(stepTile(thisTile()) * kTileCanopyCells + ivec2(gl_GlobalInvocationID), thisLayer(kCanopyLayers));
  vec3 uvw = (vec3(cell) + 0.5) / vec3(imageSize(canopyGlow));
  if (cell.z == 0) lightGround(cell.xy, uvw.xy);
  vec2 extinction = texelFetch(extinctions, cell, 0).rg;
  if (meanExtinction(extinction) < 1e-4) return;

  vec2 place = gridPlace(scene.grid, uvw.xy);
  vec3 point = vec3(place.x, gridGroundAt(uvw.xy) + canopyHeightAt(scene.grid, uvw.z), place.y);
  float density = meanExtinction(extinction);
  float sun = probeStep.newSun != 0 ? sunAt(point) : imageLoad(canopyGlow, cell).a / density;
  vec3 sunlit = sunlitCanopy(uvw, extinction) * sun;
  // The probes lack the near bounce. The cell's neighbours are taken to be lit as it is, and to fill half its view.
  vec3 ambient = sunlit * (0.5 - 0.5 * exp(-density * kNearBounceRange));
  if (probesAreLit()) ambient += slabAt(probeUvw(point), 0).rgb;
  imageStore(canopyGlow, cell, nearestHalf(min(vec4(sunlit + canopyAlbedoAt(uvw) * ambient, sun) * density, kMostHalf)));
}
