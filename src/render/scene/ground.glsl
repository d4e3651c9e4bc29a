// `Ground`'s maps.
#ifndef SYLVA_RENDER_SCENE_GROUND_GLSL
#define SYLVA_RENDER_SCENE_GROUND_GLSL

#include "world/shading/ground.h"

uniform sampler2D groundHeights;
uniform sampler2D firstWeights;
uniform sampler2D lastWeights;
uniform sampler2D groundSites;
uniform sampler2D coverLook;
uniform sampler2D macroTexture;

vec2 groundUv(vec2 place) { return place / scene.groundSize + 0.5; }

float groundHeightAt(vec2 place) { return sampleToEdges(groundHeights, groundUv(place)).r; }

float groundSpacing() { return scene.groundSize / float(textureSize(groundHeights, 0).x - 1); }

// Averaged over `radius` metres each way.
vec3 groundNormal(vec2 place, float radius) {
  vec2 aside = vec2(radius, 0);
  return normalize(vec3(groundHeightAt(place - aside) - groundHeightAt(place + aside), 2.0 * radius,
                        groundHeightAt(place - aside.yx) - groundHeightAt(place + aside.yx)));
}

// For want of probes: about the share of the open sky's light that gets down through the square's crowns to a point.
float lightBelowCrowns(vec3 point) {
  float atFloor = max(1.0 - sampleToEdges(groundSites, groundUv(point.xz)).x, 0.001);
  float below = (1.0 - smoothstep(6.0, 20.0, point.y - groundHeightAt(point.xz))) * (1.0 - beyondGround(point.xz, scene.groundSize));
  return pow(atFloor, below);
}

GroundSite siteAt(vec2 place) {
  vec2 uv = groundUv(place);
  return GroundSite(sampleToEdges(firstWeights, uv), sampleToEdges(lastWeights, uv), sampleToEdges(groundSites, uv),
                    groundHeightAt(place), beyondGround(place, scene.groundSize));
}

#endif
