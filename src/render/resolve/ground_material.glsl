// The ground: its layers meet along their own relief, and no tile shows.
#include "render/scene/ground.glsl"

struct GroundSum {
  vec3 albedo;
  // Along x and z.
  vec2 tilt;
  vec2 occlusionAndRoughness;
  float weight;
};

// Adds one copy of a layer. What stands high in it shows through where its share is small.
void addLayer(inout GroundSum sum, GroundLayerLook look, mat2 turn, Footprint place, float share) {
  if (share < 0.02) return;
  mat2 toUv = turn / look.tileSize;
  Maps maps = Maps(look.meanAlbedo, 0.5, vec2(0), 1, 1, 0);
  if (look.layer != kNoLayer) maps = sampleMaps(look.layer, Footprint(toUv * place.uv, toUv * place.slopes));
  float weight = pow5(share * (0.3 + maps.height));
  sum.albedo += maps.albedo * weight;
  sum.tilt += vec2(maps.tilt.x, -maps.tilt.y) * turn * weight;
  sum.occlusionAndRoughness += vec2(maps.occlusion, maps.roughness) * weight;
  sum.weight += weight;
}

// `place` is in world (x, z).
void shadeGround(inout Texel texel, Footprint place) {
  // Between the distant trees stands more wood than can be drawn.
  const vec3 kDistantWood = vec3(0.02, 0.032, 0.014);
  float beyond = beyondGround(place.uv);
  GroundSum sum = GroundSum(kDistantWood * 1e-12, vec2(0), vec2(1e-12), 1e-12);
  if (beyond < 1.0) {
    float shares[kGroundLayers] = layerWeights(place.uv);
    // Patches of a second copy, turned and resized, break up the repeat.
    float second = smoothstep(0.35, 0.65, valueNoise(place.uv * 0.45));
    for (uint i = 0; i < 2 * kGroundLayers; ++i) {
      mat2 turn = i % 2 == 0 ? mat2(1) : mat2(0.48, 0.74, -0.74, 0.48);
      float copy = min(2.0 * (i % 2 == 0 ? 1.0 - second : second), 1.0);
      addLayer(sum, scene.groundLayers[i / 2], turn, place, shares[i / 2] * copy);
    }
  }
  float mottle = 0.7 + 0.3 * valueNoise(place.uv * 0.11) + 0.3 * valueNoise(place.uv * 0.7 + 31.0);
  texel.point.albedo = mix(sum.albedo / sum.weight, kDistantWood, beyond) * mottle;
  texel.occlusion = sum.occlusionAndRoughness.x / sum.weight;
  texel.point.roughness = sum.occlusionAndRoughness.y / sum.weight;
  vec3 normal = texel.point.normal;
  vec3 east = normalize(vec3(normal.y + 1e-3, -normal.x, 0));
  texel.point.normal = tiltNormal(normal, east, cross(east, normal), sum.tilt / sum.weight);
}
