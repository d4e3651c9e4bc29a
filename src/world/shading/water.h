// Water's ripples, foam and colour, the light that it throws on its bed, and the spray of its falls.
#ifndef SYLVA_SHADING_WATER_H
#define SYLVA_SHADING_WATER_H

#include "core/shading/material.h"
#include "world/shading/noise.h"
#include "world/wind.h"

BEGIN_SHARED

const float kWaterIndex = 1.333F;
const float kFoamAlbedo = 0.8F;
const uint kMostSprays = 16;

struct WaterLook {
  /// For each metre.
  vec3 absorption;
  /// The albedo of deep water.
  vec3 colour;
  float ripples;
};

/// What a vertex of `Surface::Water` carries.
struct WaterMarks {
  vec2 flow;
  vec3 colour;
};

struct WaterPoint {
  vec3 normal;
  /// Stands for the ripples that are finer than a pixel.
  float roughness;
  float foam;
  /// Below 1 where a jet is torn.
  float solidity;
};

SHARED bool isJet(WaterMarks marks) { return marks.colour.y > 0.5F; }

/// The share that is reflected, for the cosine between the normal and the viewer.
SHARED float waterFresnel(float cosine) {
  float inside = sqrt(1.0F - (1.0F - cosine * cosine) / (kWaterIndex * kWaterIndex));
  float across = (cosine - kWaterIndex * inside) / (cosine + kWaterIndex * inside);
  float along = (kWaterIndex * cosine - inside) / (kWaterIndex * cosine + inside);
  return 0.5F * (across * across + along * along);
}

/// The slope of four sizes of ripple, each drifting its own way, and the froth on them. None is finer than
/// `pixelWidth`; the last number is the variance of the slopes that are left out for that.
SHARED vec4 ripplesAt(vec2 place, float time, float pixelWidth) {
  const float kSlopeVariance = 0.148F;
  vec4 sum = vec4(0, 0, 0.5F, 0);
  mat2 turn = mat2(1.0F);
  float frequency = 1.7F;
  for (int i = 0; i < 4; ++i) {
    vec2 at = turn * place * frequency + time * (0.5F + 0.45F * float(i));
    float seen = 1.0F - smoothstep(0.3F, 1.0F, pixelWidth * frequency);
    float froth = 0.22F - abs(valueNoise(at * 2.6F + vec2(sum) * 0.3F) - 0.5F);
    float height = 1.0F - 0.17F * float(i);
    sum += vec4(valueSlope(at) * turn * (height * seen), 0.85F * froth * seen,
                kSlopeVariance * height * height * (1.0F - seen * seen));
    turn = mat2(-0.42F, 0.91F, -0.91F, -0.42F) * turn;
    frequency *= 2.3F;
  }
  return sum;
}

/// Two copies are carried downstream in turn, each fading out before it starts again (Vlachos 2010).
SHARED vec4 flowingRipples(vec2 place, vec2 flow, float time, float pixelWidth) {
  const float kPeriod = 1.1F;
  if (flow == vec2(0)) return ripplesAt(place, time, pixelWidth);
  float phase = fract(time / kPeriod + valueNoise(place * 0.6F));
  vec4 first = ripplesAt(place - flow * (kPeriod * (phase - 0.5F)), time, pixelWidth);
  vec4 second = ripplesAt(place - flow * (kPeriod * (fract(phase + 0.5F) - 0.5F)), time, pixelWidth);
  float share = abs(2.0F * phase - 1.0F);
  return mix(first, second, share) * vec4(1, 1, 1, 1.0F - 2.0F * share * (1.0F - share));
}

/// Thin foam is a lace of its thickest parts, and even thick foam has dark water in it.
SHARED float frothed(float amount, float froth) {
  return smoothstep(0.0F, 0.75F, 1.25F * amount + froth - 0.95F) * min(5.0F * amount, 0.97F);
}

/// A jet is glassy at its lip, and is torn into white ropes as it falls.
SHARED WaterPoint jetAt(WaterMarks marks, vec3 normal, float time) {
  // What left the lip together stays together, and is drawn out as it gathers speed.
  vec2 at = vec2(marks.flow.x, marks.flow.y - time);
  at.x += 0.12F * marks.flow.y * valueNoise(at * vec2(2.0F, 7.0F));
  float ropes = valueNoise(vec2(at.x * 2.9F + 7.0F, 0.5F * marks.flow.y + 0.1F * time));
  float streaks = 0.36F * ropes + 0.2F * valueNoise(at * vec2(11.0F, 4.0F)) +
                  0.17F * valueNoise(at * vec2(37.0F, 9.0F)) + 0.14F * valueNoise(at * vec2(110.0F, 31.0F)) +
                  0.13F * valueNoise(at * vec2(170.0F, 330.0F));
  vec2 slope = valueSlope(at * vec2(9.0F, 11.0F)) + 0.8F * valueSlope(at * vec2(31.0F, 27.0F));
  vec3 side = unitOr(cross(normal, vec3(0, 1, 0)), vec3(1, 0, 0));
  WaterPoint point = {normalize(normal + side * (0.3F * slope.x) + cross(side, normal) * (0.22F * slope.y)), 0.2F,
                      frothed(marks.colour.x, 1.9F * streaks - 0.7F),
                      smoothstep(0.0F, 0.55F, marks.colour.z + 2.4F * streaks - 1.3F) *
                          smoothstep(0.0F, 0.45F, marks.colour.z - 0.25F * ropes)};
  return point;
}

/// `depth` is that of the water under the point: where a current runs thin over something, it is torn.
SHARED WaterPoint waterAt(WaterLook look, WaterMarks marks, vec3 place, vec3 normal, Wind wind, float time, float depth,
                          float pixelWidth) {
  if (isJet(marks)) return jetAt(marks, normal, time);
  vec2 level = vec2(place.x, place.z);
  float speed = length(marks.flow);
  float foam = 0.8F * marks.colour.x + 0.12F * min(speed * speed, 1.0F) * (1.0F - smoothstep(0.0F, 0.06F, depth));
  // Gusts roughen still water in patches.
  float breeze =
      gustAt(wind, level) * smoothstep(0.45F, 0.9F, valueNoise(level * 0.09F - wind.direction * (0.04F * time)));
  float height = look.ripples * (0.005F + 0.07F * breeze + 0.075F * min(speed, 2.0F) +
                                 0.025F * smoothstep(0.0F, 0.1F, speed) + 0.2F * marks.colour.x);
  vec4 ripples = flowingRipples(level, marks.flow, time, pixelWidth);
  // `glintOnWater`'s lobe then holds half of those slopes within its own half width.
  float roughness = sqrt(sqrt(1e-4F + 2.3F * height * height * ripples.w));
  WaterPoint point = {normalize(normal - vec3(ripples.x, 0, ripples.y) * height), roughness, frothed(foam, ripples.z),
                      1.0F};
  return point;
}

/// A ripple's far side is hidden, so no normal that is seen turns away.
SHARED vec3 facingRay(vec3 normal, vec3 direction) {
  return normalize(normal - direction * max(0.02F + dot(normal, direction), 0.0F));
}

/// A ray that a ripple would send into the water is taken to skim it.
SHARED vec3 mirrorOnWater(vec3 direction, vec3 normal, vec3 facing) {
  vec3 mirror = reflect(direction, normal);
  return normalize(mirror + facing * max(0.01F - dot(mirror, facing), 0.0F));
}

/// The sun's own image, for each unit of its irradiance.
SHARED float glintOnWater(WaterPoint water, vec3 normal, vec3 toViewer, vec3 toSun) {
  if (dot(normal, toSun) <= 0.0F) return 0.0F;
  // Water's slopes are nearly Gaussian. GGX's long tails would wrap each glint in a glow.
  float roughness = min(water.roughness, 0.5F);
  float spread = roughness * roughness * roughness * roughness * 2.3F;
  vec3 halfway = normalize(toViewer + toSun);
  float near = spread / (dot(halfway - normal, halfway - normal) + spread);
  return 3.0F * near * near * near * near / (kPi * spread) * waterFresnel(dot(halfway, toSun)) /
         (4.0F * max(dot(normal, toViewer), 0.15F));
}

/// Bubbles take the sun from any side.
SHARED float foamCosine(vec3 normal, vec3 toSun) { return 0.3F + 0.55F * abs(dot(normal, toSun)); }

/// What multiplies the sunlight on a bed, about 1 on the whole: a net of bright lines where two drifting patterns meet.
SHARED float causticsAt(vec3 bed, float depth, vec2 flow, vec3 toSun, float time) {
  vec2 place = vec2(bed.x, bed.z) + vec2(toSun.x, toSun.z) * depth;
  vec2 warp = 0.3F * valueSlope(place * 4.0F + 0.9F * time);
  float first = abs(valueNoise(place * 6.0F + warp + vec2(0.7F, 0.3F) * time) - 0.5F);
  float second = abs(valueNoise(mat2(0.6F, 0.8F, -0.8F, 0.6F) * place * 8.0F - warp - vec2(0.2F, 0.8F) * time) - 0.5F);
  float lines = pow5(1.0F - min(5.0F * min(first, second), 1.0F));
  float strength = smoothstep(0.02F, 0.2F, depth) * exp(-0.5F * depth) * min(0.35F + 2.5F * length(flow), 1.0F);
  return mix(1.0F, 0.42F + 2.9F * lines, strength);
}

/// The share of a bed's light that is left, when it lies `depth` down and is seen through `range` of water.
SHARED vec3 throughWater(WaterLook look, float depth, float range) {
  return exp(-look.absorption * (range + 1.3F * depth));
}

/// The cloud at the foot of a fall.
struct Spray {
  vec3 foot;
  float radius;
  /// Where the fall starts, and from there to one of its edges.
  vec3 lip;
  vec3 halfSide;
};

/// Where a ray enters and leaves a spray; the first is not below the second if it misses.
SHARED vec2 spraySpan(Spray spray, vec3 origin, vec3 direction) {
  float middle = dot(spray.foot - origin, direction);
  vec3 miss = origin + direction * middle - spray.foot;
  float reach = sqrt(max(spray.radius * spray.radius - dot(miss, miss), 0.0F));
  return max(vec2(middle - reach, middle + reach), 0.0F);
}

/// For each metre. It is thickest at the water, and billows up and outwards.
SHARED float sprayDensity(Spray spray, vec3 point, float time) {
  vec3 off = (point - spray.foot) / spray.radius;
  float inside = max(1.0F - dot(off, off), 0.0F);
  vec3 rising = point - vec3(0, 0.9F * time, 0);
  float billows = 0.6F * valueNoise(rising * 1.6F) + 0.4F * valueNoise(rising * 4.5F - time);
  float heart = exp(-14.0F * dot(off, off * vec3(1, 2.5F, 1)));
  return (0.03F * inside * inside + 1.1F * heart) * 2.0F * smoothstep(0.3F, 0.8F, billows);
}

SHARED float sprayPhase(float cosine) { return (0.8F + 2.4F * pow5(max(cosine, 0.0F))) / (4.0F * kPi); }

END_SHARED

#endif
