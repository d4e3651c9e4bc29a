#include "world/settings.h"

#include <array>
#include <cmath>

namespace sylva {
namespace {

constexpr std::array<std::string_view, 2> kProbeLayouts{"terrain_following", "box"};

}  // namespace

FieldTable fieldsOf(Environment& environment) {
  Environment& e = environment;
  ProbeSettings& probes = e.probes;
  VolumetricFog& mist = e.volumetricFog;
  FieldTable table{
      {"sun_elevation", &e.sunElevation, "The sun's height above the horizon, in degrees.", {-10, 90}},
      {"sun_azimuth", &e.sunAzimuth, "The sun's bearing in degrees: 0 is north (-Z), 90 east (+X).", {-360, 360}},
      {"sun_energy", &e.sunEnergy, "Scales the sun, and the sky that it lights.", {0, 16}},
      {"sun_angular_distance", &e.sunAngularDistance, "The sun's width in degrees, which softens shadows.", {0.1, 10}},
      {"cloud_cover",
       &e.cloudCover,
       "How much fair-weather cloud there is; 0 for none. It leaves the sun clear.",
       {0, 1}},
      {"cloud_seed", &e.cloudSeed, "Gives other clouds.", {0, 1e9}},
      {"sky", &e.sky,
       "An equirectangular .hdr or .exr, whose own sun then lights the scene; empty for the atmosphere."},
      {"sky_rotation", &e.skyRotation, "The bearing of that picture's middle, in degrees.", {-360, 360}},
      {"sky_energy", &e.skyEnergy, "Scales that picture, and its sun.", {0, 1e6}},
      {"ambient_light_energy", &e.ambientLightEnergy, "Scales the light that is not direct sunlight.", {0, 16}},
      {"probes.layout", choiceOf(probes.layout, kProbeLayouts), "Probes follow the ground, or fill a box."},
      {"probes.position", &probes.position, "The middle of the box, in world metres.", {-1e5, 1e5}},
      {"probes.size", &probes.size, "The sides of the box.", {1, 4096}},
      {"probes.spacing", &probes.spacing, "Metres between probes, from 0.25; 0 for the quality tier's.", {0, 64}},
      {"probes.rays", &probes.rays, "Rays from each probe, from 16; 0 for the quality tier's.", {0, 1000}},
      {"probes.bounces", &probes.bounces, "How many times the probes' light has bounced.", {1, 16}},
      {"probes.energy", &probes.energy, "Scales the bounced light.", {0, 16}},
      {"ssao_enabled", &e.ssaoEnabled, "Shades corners that are too small for the probes."},
      {"ssao_radius", &e.ssaoRadius, "How far that reaches, in metres.", {0.05, 8}},
      {"shadow_max_distance",
       &e.shadowMaxDistance,
       "Where the cascades end, from 10 m; 0 for the quality tier's.",
       {0, 2000}},
      {"contact_shadow_length",
       &e.contactShadowLength,
       "The reach of the finest shadows, from high up; 0 for none.",
       {0, 4}},
      {"fog_enabled", &e.fogEnabled, "Haze, which pales the distance."},
      {"fog_density", &e.fogDensity, "The share of light that the haze scatters in each metre.", {0, 1}},
      {"volumetric_fog_enabled", &mist.enabled, "Mist, and shadows in the air."},
      {"volumetric_fog_density",
       &mist.density,
       "The share that the mist scatters in each metre, at the ground.",
       {0, 1}},
      {"volumetric_fog_shade_density",
       &mist.shadeDensity,
       "What is added to that in the trees' shade, where the sun has not burnt it off. A high sun leaves 15 %.",
       {0, 1}},
      {"volumetric_fog_albedo", &mist.albedo, "The mist's linear colour.", {0, 1}},
      {"volumetric_fog_emission", &mist.emission, "The radiance that thick mist has of its own.", {0, 1000}},
      {"volumetric_fog_height", &mist.height, "The height above the ground at which 37 % is left.", {0.1, 1e4}},
      {"volumetric_fog_anisotropy", &mist.anisotropy, "Above 0, mist glows towards the sun.", {-0.9, 0.9}},
      {"volumetric_fog_length", &mist.length, "How far from the camera there is mist.", {4, 1024}},
      {"volumetric_fog_detail_spread", &mist.detailSpread, "Higher puts more of the detail near by.", {1, 4}},
      {"volumetric_fog_ambient_inject", &mist.ambientInject, "Scales the probes' light in the mist.", {0, 16}},
      {"volumetric_fog_sky_affect", &mist.skyAffect, "How much the mist veils the sky.", {0, 1}},
      {"volumetric_fog_noise_scale", &mist.noiseScale, "The size of its wisps, in metres.", {0.1, 1000}},
      {"volumetric_fog_noise_strength", &mist.noiseStrength, "0 is an even mist.", {0, 1}},
      {"volumetric_fog_temporal_reprojection_amount",
       &mist.reprojection,
       "The share kept from the last frame.",
       {0, 0.99}},
      {"wind_strength", &e.windStrength, "0 is still air, 1 a fresh breeze.", {0, 4}},
      {"wind_direction", &e.windDirection, "The bearing that the wind blows towards, in degrees.", {-360, 360}},
  };
  return joined(std::move(table), fieldsOf(e.response));
}

FieldTable fieldsOf(RenderSettings& settings) {
  RenderSettings& s = settings;
  return {
      {"quality", choiceOf(s.quality, kQualityNames), "The tier of detail; auto is high, or medium with no GPU."},
      {"rasterizer", choiceOf(s.rasterizer, kRasterizerNames), "What draws triangles; auto suits the device."},
      {"force_level",
       &s.forceLevel,
       "Draws trees at this level, or at their last if they have fewer; -1 picks by distance.",
       {-1, 7}},
      {"leaf_reach",
       &s.leafReach,
       "Multiplies how far from the camera leaves are real, at high and ultra; 0 for cards alone.",
       {0, 2}},
      {"culling", &s.culling, "Skip what is hidden or out of view. The picture is the same either way."},
      {"use_taa", &s.useTaa, "Temporal antialiasing. Without it, edges get FXAA."},
      {"scaling_3d_mode", choiceOf(s.scaling, kScalingNames),
       "How a smaller picture is enlarged. Without TAA, taau is fsr."},
      {"scaling_3d_scale",
       &s.scale,
       "The share of each side that is drawn, from 0.25; 0 for the quality tier's.",
       {0, 1}},
      {"fsr_sharpness", &s.sharpness, "The sharpening after TAA or FSR, in stops below its most.", {0, 16}},
  };
}

shading::Air airOf(const Environment& environment) {
  const VolumetricFog& mist = environment.volumetricFog;
  const float unburnt =
      environment.sky.empty() ? 1 - 0.85F * glm::smoothstep(25.0F, 55.0F, environment.sunElevation) : 1;
  return {.hazeDensity = environment.fogEnabled ? environment.fogDensity : 0,
          .mistDensity = mist.enabled ? mist.density : 0,
          .shadeDensity = mist.enabled ? mist.shadeDensity * unburnt : 0,
          .mistAlbedo = mist.albedo,
          .mistEmission = mist.emission,
          .mistHeight = mist.height,
          .mistLength = mist.length,
          .anisotropy = mist.anisotropy,
          .ambientInject = mist.ambientInject,
          .skyAffect = mist.skyAffect,
          .noiseScale = mist.noiseScale,
          .noiseStrength = mist.noiseStrength};
}

shading::Wind windOf(const Environment& environment, float time) {
  const vec3 downwind = directionOf(environment.windDirection, 0);
  return {{downwind.x, downwind.z}, environment.windStrength, environment.windStrength > 0 ? time : 0};
}

glm::mat3 axesOf(const vec3& forward) {
  const vec3 right = std::abs(forward.y) > 0.99999F ? vec3(1, 0, 0) : normalize(cross(forward, vec3(0, 1, 0)));
  return {right, cross(right, forward), -forward};
}

vec3 directionOf(float bearing, float elevation) {
  const float level = std::cos(toRadians(elevation));
  return {level * std::sin(toRadians(bearing)), std::sin(toRadians(elevation)), -level * std::cos(toRadians(bearing))};
}

}  // namespace sylva
