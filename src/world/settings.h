#pragma once

#include <array>
#include <string>

#include "core/fields.h"
#include "world/camera.h"
#include "world/shading/air.h"

namespace sylva {

/// Mist on the ground near the camera, which shows shafts of light.
struct VolumetricFog {
  bool enabled = true;
  float density = 0.0001F;
  float shadeDensity = 0.0019F;
  vec3 albedo{0.86F, 0.95F, 0.86F};
  vec3 emission{0};
  float height = 30;
  float anisotropy = 0.34F;
  float length = 64;
  float detailSpread = 2;
  float ambientInject = 0.35F;
  float skyAffect = 1;
  float noiseScale = 8;
  float noiseStrength = 0.75F;
  float reprojection = 0.9F;

  bool operator==(const VolumetricFog&) const = default;
};

enum class ProbeLayout { TerrainFollowing, Box };

struct ProbeSettings {
  ProbeLayout layout = ProbeLayout::TerrainFollowing;
  /// The box's middle and its sides.
  vec3 position{0, 8, 0};
  vec3 size{32, 16, 32};
  /// With 0, each is the quality tier's.
  float spacing = 0;
  int rays = 0;
  int bounces = 3;
  float energy = 1;

  bool operator==(const ProbeSettings&) const = default;
};

/// Light, air and wind. Bearings are in degrees, clockwise seen from above: 0 is north (-Z) and 90 is east (+X).
struct Environment {
  float sunElevation = 21;
  float sunAzimuth = 100;
  float sunEnergy = 1;
  float sunAngularDistance = 0.53F;
  float cloudCover = 0.35F;
  int cloudSeed = 1;
  /// A panorama's file; empty for the atmosphere.
  std::string sky;
  float skyRotation = 0;
  float skyEnergy = 1;
  float ambientLightEnergy = 1;
  ProbeSettings probes;
  bool ssaoEnabled = true;
  float ssaoRadius = 1;
  /// With 0, the quality tier's.
  float shadowMaxDistance = 0;
  float contactShadowLength = 0.4F;
  bool fogEnabled = true;
  float fogDensity = 0.00018F;
  VolumetricFog volumetricFog;
  float windStrength = 0.5F;
  float windDirection = 60;
  Response response;

  bool operator==(const Environment&) const = default;
};

/// Where no device has been consulted, `Auto` is `High`.
enum class Quality { Low, Medium, High, Ultra, Auto };
enum class Scaling { Bilinear, Fsr, Taau };
enum class Rasterizer { Auto, Hardware, Compute, Split };

inline constexpr std::array<std::string_view, 5> kQualityNames{"low", "medium", "high", "ultra", "auto"};
inline constexpr std::array<std::string_view, 3> kScalingNames{"bilinear", "fsr", "taau"};
inline constexpr std::array<std::string_view, 4> kRasterizerNames{"auto", "hardware", "compute", "split"};

struct RenderSettings {
  Quality quality = Quality::Auto;
  Rasterizer rasterizer = Rasterizer::Auto;
  int forceLevel = -1;
  /// Multiplies how far from the camera the tier has real leaves.
  float leafReach = 1;
  bool culling = true;
  bool useTaa = true;
  Scaling scaling = Scaling::Taau;
  /// With 0, the tier's.
  float scale = 0;
  /// In stops below the sharpest.
  float sharpness = 0.2F;

  bool operator==(const RenderSettings&) const = default;
};

FieldTable fieldsOf(Environment& environment);
FieldTable fieldsOf(RenderSettings& settings);

shading::Air airOf(const Environment& environment);
shading::Wind windOf(const Environment& environment, float time);

/// Right, up and back, for something that looks along `forward` with its head upright.
glm::mat3 axesOf(const vec3& forward);

/// The unit vector towards a bearing and an elevation, both in degrees.
vec3 directionOf(float bearing, float elevation);

}  // namespace sylva
