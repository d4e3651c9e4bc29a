#pragma once

#include "world/maps.h"
#include "world/shading/ground.h"
#include "world/world.h"

// Reads a `Ground`'s maps at any place, as `render/scene/ground.glsl` does on the device.

namespace sylva {

inline float spacingOf(const Ground& ground) { return ground.size / static_cast<float>(ground.heights.width - 1); }

inline float heightAt(const Ground& ground, vec2 place) { return sampleMap(ground.heights, ground.size, place); }

/// The same, but with the land's own height beyond the square, where the ground knows it.
float landHeightAt(const Ground& ground, vec2 place);

/// Averaged over `radius` metres each way.
vec3 normalAt(const Ground& ground, vec2 place, float radius);

shading::GroundSite siteAt(const Ground& ground, vec2 place);

shading::GroundLayerLook lookOfLayer(const World& world, size_t layer);

/// The square root of the mean albedo at each of the ground's samples, wet or under water as it is.
Image<Rgba8> macroTexture(const World& world);

}  // namespace sylva
