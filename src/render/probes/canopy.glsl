// What the canopy's cells and the ground are made of.
#include "render/scene/ground.glsl"

uniform sampler3D extinctions;
uniform sampler3D canopyAlbedos;
uniform sampler2D landHeights;

// Coarse, and only where `scene.landReach` is above 0.
float landHeightAt(vec2 place) { return sampleToEdges(landHeights, surroundUv(place, scene.landReach)).r; }

// How much of the sky the trees hide there.
float woodedShareAt(vec2 place) {
  return mix(sampleToEdges(groundSites, groundUv(place)).x, float(scene.landIsWooded), beyondGround(place, scene.groundSize));
}

// A point's place among the cells, and its height above the ground.
vec4 canopyCellAt(vec3 point) {
  vec2 uv = gridUv(scene.grid, point.xz);
  float above = point.y - gridGroundAt(uv);
  return vec4(uv, canopyLevel(scene.grid, above), above);
}

vec2 extinctionAt(vec3 uvw) { return uvw.z < 1.0 ? textureLod(extinctions, uvw, 0).rg : vec2(0); }

// Leaves are taken to lie as the faces of a spheroid do (Campbell 1986).
float extinctionAlong(vec2 extinction, vec3 direction) {
  return sqrt(mix(extinction.x * extinction.x, extinction.y * extinction.y, direction.y * direction.y));
}

float meanExtinction(vec2 extinction) { return (2.0 * extinction.x + extinction.y) / 3.0; }

// An empty cell's alpha is 0, so dividing by it leaves the colour of the full ones.
vec3 canopyAlbedoAt(vec3 uvw) {
  vec4 root = textureLod(canopyAlbedos, uvw, 0);
  return root.rgb * root.rgb / max(root.a * root.a, 1e-6);
}

// The radiance of the leaves in a cell in full sun.
vec3 sunlitCanopy(vec3 uvw, vec2 extinction) {
  return canopyAlbedoAt(uvw) * daylight.sunIrradiance *
         (extinctionAlong(extinction, daylight.toSun) / (4.0 * kPi * meanExtinction(extinction)));
}

vec3 groundNormalAt(vec2 uv) {
  vec2 reach = 0.5 / (vec2(scene.grid.tiles) * tileWidth(scene.grid));
  return normalize(vec3(gridGroundAt(uv - vec2(reach.x, 0)) - gridGroundAt(uv + vec2(reach.x, 0)), 1,
                        gridGroundAt(uv - vec2(0, reach.y)) - gridGroundAt(uv + vec2(0, reach.y))));
}

vec3 groundAlbedoAt(vec2 uv) {
  vec2 place = gridPlace(scene.grid, uv);
  vec3 albedo = pow(sampleToEdges(macroTexture, groundUv(place)).rgb, vec3(2));
  if (scene.landReach > 0.0) albedo = mix(albedo, kDistantWood, beyondGround(place, scene.groundSize));
  return mix(albedo, vec3(1), coatAlbedo(0.5, 0.85));
}

vec3 sunlitGround(vec2 uv) {
  return groundAlbedoAt(uv) * daylight.sunIrradiance * (max(dot(groundNormalAt(uv), daylight.toSun), 0.0) / kPi);
}

// A sunfleck is far smaller than the probes' spacing, and it lights what is next to it. So the sun's first bounce from
// within this range is left out of the probes, and each pixel finds it in the shadow maps. This is the pixel's share.
const float kNearBounceRange = 1.6;
float nearBounceShare(float range) { return clamp(2.0 - 2.0 * range / kNearBounceRange, 0.0, 1.0); }
