// The ground's material: its layers meet along their own relief, no tile shows, and cliffs are not stretched.
#ifndef SYLVA_SHADING_GROUND_H
#define SYLVA_SHADING_GROUND_H

#include "world/shading/maps.h"
#include "world/shading/noise.h"

BEGIN_SHARED

/// Between the distant trees stands more wood than can be drawn.
CONSTANT vec3 kDistantWood = vec3(0.02F, 0.032F, 0.014F);

/// What `Ground`'s maps hold at one place.
struct GroundSite {
  /// Of the first four layers, and of the last four.
  vec4 firstWeights;
  vec4 lastWeights;
  /// `Ground::sites`.
  vec4 site;
  float height;
  /// 0 within the ground's square, and 1 well beyond it.
  float beyond;
};

/// A point of a surface in the world, and how it changes from pixel to pixel.
struct Patch {
  vec3 place;
  vec3 across;
  vec3 down;
  vec3 normal;
};

/// Maps, with their tilt applied to a normal.
struct Dressed {
  Maps maps;
  vec3 normal;
};

SHARED float beyondGround(vec2 place, float size) {
  return smoothstep(0.0F, 24.0F, max(abs(place.x), abs(place.y)) - 0.5F * size);
}

SHARED float layerShare(GroundSite ground, uint layer) {
  return layer < 4U ? ground.firstWeights[int(layer)] : ground.lastWeights[int(layer) - 4];
}

/// A picture laid along one of the world's axes.
struct Projection {
  Footprint at;
  vec3 right;
  vec3 up;
};

/// Takes the axis that the surface most faces. Noise frays the border between two, so that it passes for a crack.
SHARED Projection projectionOf(Patch spot) {
  // On a cliff, the smooth normal can be far from that of the triangle, along which the picture would be smeared.
  vec3 face = abs(unitOr(cross(unitOr(spot.across, vec3(0)), unitOr(spot.down, vec3(0))), spot.normal));
  vec3 facing = mix(abs(spot.normal), face, 0.75F);
  if (facing.y < 0.85F) {
    float fray = valueNoise(spot.place * 3.1F) + 0.5F * valueNoise(spot.place * 13.0F) - 0.75F;
    facing += vec3(0.25F, -0.25F, -0.15F) * fray;
  }
  vec3 right = vec3(1, 0, 0);
  vec3 up = vec3(0, 0, -1);
  if (facing.y < max(facing.x, facing.z)) {
    right = facing.x > facing.z ? vec3(0, 0, 1) : right;
    up = vec3(0, 1, 0);
  }
  Footprint at = {vec2(dot(spot.place, right), -dot(spot.place, up)),
                  mat2(dot(spot.across, right), -dot(spot.across, up), dot(spot.down, right), -dot(spot.down, up))};
  Projection projection = {at, right, up};
  return projection;
}

SHARED Dressed dressedWith(Maps maps, Projection projection, vec3 normal) {
  vec3 right = unitOr(projection.right - normal * dot(normal, projection.right), vec3(0));
  vec3 up = unitOr(projection.up - normal * dot(normal, projection.up), vec3(0));
  Dressed dressed = {maps, tiltNormal(normal, right, up, maps.tilt)};
  return dressed;
}

SHARED Dressed projectedMaps(MapSource source, uint layer, float tileSize, Patch spot) {
  Projection projection = projectionOf(spot);
  Footprint at = {projection.at.uv / tileSize, projection.at.slopes / tileSize};
  return dressedWith(sampleMaps(source, layer, at), projection, spot.normal);
}

/// One of a layer's endless copies, each shifted and turned its own way. Rock keeps its beds level.
SHARED Maps copyOfLayer(MapSource source, uint index, int copy, Footprint place) {
  GroundLayerLook look = groundLayer(source, index);
  if (look.layer == kNoLayer) {
    Maps plain = {look.meanAlbedo, 0.5F, vec2(0), 1.0F, 1.0F, 0.0F};
    return plain;
  }
  float angle = index == kRockLayer ? 0.0F : 2.4F * float(copy);
  mat2 turn = mat2(cos(angle), sin(angle), -sin(angle), cos(angle));
  Footprint at = {turn * place.uv / look.tileSize + kR2Step * float(copy), turn * place.slopes / look.tileSize};
  Maps maps = sampleMaps(source, look.layer, at);
  maps.albedo *= look.tint;
  maps.tilt = (maps.tilt * vec2(1, -1)) * turn * vec2(1, -1);
  return maps;
}

SHARED Dressed groundMaps(MapSource source, GroundSite ground, Patch spot) {
  Projection projection = projectionOf(spot);
  vec2 place = projection.at.uv;
  Maps sum = {kDistantWood * 1e-12F, 0.0F, vec2(0), 1e-12F, 1e-12F, 0.0F};
  float total = 1e-12F;
  // Winding bands each take a copy of their own, and meet along the copies' relief.
  float band = 5.0F * valueNoise(place * 0.23F) + 1.3F * valueNoise(place * 0.61F + 17.0F);
  float second = smoothstep(0.25F, 0.75F, fract(band));
  for (uint i = 0; i < 2U * kGroundLayers && ground.beyond < 1.0F; ++i) {
    bool next = i % 2U == 1U;
    float share = layerShare(ground, i / 2U) * min(2.0F * (next ? second : 1.0F - second), 1.0F);
    if (share < 0.04F) continue;
    Maps maps = copyOfLayer(source, i / 2U, int(band) + (next ? 1 : 0), projection.at);
    // What stands high in a layer shows through where its share is small.
    float weight = pow5(share * (0.3F + maps.height));
    sum.albedo += maps.albedo * weight;
    sum.height += maps.height * weight;
    sum.tilt += maps.tilt * weight;
    sum.occlusion += maps.occlusion * weight;
    sum.roughness += maps.roughness * weight;
    total += weight;
  }
  float mottle = 0.5F + 0.3F * valueNoise(place * 0.11F) + 0.3F * valueNoise(place * 0.7F + 31.0F) +
                 0.4F * valueNoise(place * 2.1F);
  // The far wood's floor withers with the grass.
  vec3 grass = groundLayer(source, 0U).meanAlbedo + 1e-4F;
  sum.albedo = mix(sum.albedo / total, grass * (luminance(kDistantWood) / luminance(grass)), ground.beyond) * mottle;
  sum.height /= total;
  // Hummocks that are too small for the mesh, and too large for a tile.
  sum.tilt = sum.tilt / total + valueSlope(place * 2.1F) * vec2(-0.16F, 0.16F) * (1.0F - ground.beyond);
  sum.occlusion /= total;
  sum.roughness /= total;
  return dressedWith(sum, projection, spot.normal);
}

SHARED Dressed mixDressed(Dressed a, Dressed b, float share) {
  a.maps.albedo = mix(a.maps.albedo, b.maps.albedo, share);
  a.maps.occlusion = mix(a.maps.occlusion, b.maps.occlusion, share);
  a.maps.roughness = mix(a.maps.roughness, b.maps.roughness, share);
  a.normal = unitOr(mix(a.normal, b.normal, share), b.normal);
  return a;
}

/// How wet a point is, 0..1, by its height over the water.
SHARED float wetnessAt(GroundSite ground, vec3 place) {
  float over = place.y - ground.site.y;
  if (ground.beyond > 0.0F || over > 1.5F * ground.site.z) return 0.0F;
  return 1.0F - smoothstep(0.3F, 0.9F, over / ground.site.z + 0.6F * (valueNoise(place * 3.0F) - 0.5F));
}

/// Wet things are darker, and shine unless the water covers them.
SHARED Maps wetted(Maps maps, GroundSite ground, vec3 place) {
  float wet = wetnessAt(ground, place);
  bool covered = place.y < ground.site.y;
  maps.albedo *= 1.0F - (covered ? 0.42F : 0.5F) * wet;
  maps.roughness = mix(maps.roughness, covered ? 1.0F : 0.3F, wet);
  return maps;
}

SHARED float mossPatchAt(vec3 place) { return 0.65F * valueNoise(place * 2.3F) + 0.35F * valueNoise(place * 9.0F); }

/// Moss takes what faces up, in patches, and fills the hollows first. None grows under water, and little in the open
/// away from it.
SHARED Dressed mossed(MapSource source, GroundSite ground, Patch spot, Dressed own, float cover, float ragged) {
  float welcome = 0.55F * spot.normal.y + 0.9F * ragged - 0.2F * own.maps.height + 1.1F * cover - 1.15F;
  welcome -=
      0.4F * (1.0F - smoothstep(0.3F, 0.7F, ground.site.x)) * smoothstep(4.0F, 12.0F, spot.place.y - ground.site.y);
  welcome -= 1.0F - smoothstep(0.0F, 0.2F, spot.place.y - ground.site.y);
  if (cover == 0.0F || welcome < -0.2F) return own;
  Projection projection = projectionOf(spot);
  // On stone and wood it grows shorter than on the floor.
  Footprint finer = {projection.at.uv * 2.2F, projection.at.slopes * 2.2F};
  Dressed moss = dressedWith(copyOfLayer(source, kMossLayer, 0, finer), projection, spot.normal);
  moss.maps.albedo *= 0.55F + 0.9F * ragged;
  return mixDressed(own, moss, smoothstep(0.0F, 0.08F, welcome + 0.2F * moss.maps.height));
}

/// With a `blendHeight` of 0, the ground itself. Otherwise a thing that lies on it: with its moss, and the ground's own
/// material at its foot. Either is wet where the water reaches.
SHARED Dressed grounded(MapSource source, GroundSite ground, Patch spot, Dressed own, float blendHeight,
                        float mossCover) {
  float buried = 1.0F;
  if (blendHeight > 0.0F) {
    if (ground.beyond > 0.0F) return own;
    float ragged = mossPatchAt(spot.place);
    float above = (spot.place.y - ground.height) / blendHeight;
    buried = smoothstep(-0.35F, 0.25F, 0.3F + (0.3F + 0.6F * spot.normal.y) * ragged - 0.3F * own.maps.height - above);
    own = mossed(source, ground, spot, own, mossCover, ragged);
  }
  if (buried > 0.0F) own = mixDressed(own, groundMaps(source, ground, spot), buried);
  // A cliff is as mossy as the rocks that have fallen from it.
  float cliff = blendHeight > 0.0F ? 0.0F : layerShare(ground, kRockLayer) * (1.0F - ground.beyond);
  if (cliff > 0.3F)
    own = mossed(source, ground, spot, own, cliff * (0.72F - 0.4F * spot.normal.y), mossPatchAt(spot.place));
  own.maps = wetted(own.maps, ground, spot.place);
  return own;
}

/// Where a place lies in `Ground::surround`, in 0..1. That map is finest in its middle.
SHARED vec2 surroundUv(vec2 place, float reach) { return 0.5F + 0.5F * place / sqrt(max(abs(place) * reach, 1e-6F)); }

END_SHARED

#endif
