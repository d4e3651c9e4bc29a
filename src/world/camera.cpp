#include "world/camera.h"

#include <array>
#include <cmath>

namespace sylva {
namespace {

constexpr std::array<std::string_view, 5> kTonemappers{"linear", "reinhard", "filmic", "aces", "agx"};
constexpr std::array<std::string_view, 3> kGlowQualities{"standard", "high", "auto"};
static_assert(static_cast<uint32_t>(Tonemapper::Agx) == shading::kToneAgx);

}  // namespace

FieldTable fieldsOf(DepthOfField& focus) {
  constexpr Range kMetres{0.01, 1e4};
  return {
      {"dof_blur_far_enabled", &focus.farEnabled, "Blurs what is far."},
      {"dof_blur_far_distance", &focus.farDistance, "Where that begins, in metres along the view.", kMetres},
      {"dof_blur_far_transition", &focus.farTransition, "How much further it is full.", kMetres},
      {"dof_blur_near_enabled", &focus.nearEnabled, "Blurs what is near."},
      {"dof_blur_near_distance", &focus.nearDistance, "Where that begins.", kMetres},
      {"dof_blur_near_transition", &focus.nearTransition, "How much nearer it is full.", kMetres},
      {"dof_blur_amount", &focus.amount, "Full blur's radius: 1 is 64 pixels in a picture of 1080 rows.", {0, 1}},
  };
}

FieldTable fieldsOf(FilmEffects& effects) {
  FilmEffects& e = effects;
  return {
      {"vignette_intensity", &e.vignetteIntensity, "The share of light that the corners lose.", {0, 1}},
      {"vignette_roundness", &e.vignetteRoundness, "1 is a circle, and 0 follows the frame.", {0, 1}},
      {"film_grain_intensity",
       &e.grainIntensity,
       "The grain's reach in the middle tones, of the display's range.",
       {0, 1}},
      {"film_grain_size", &e.grainSize, "A grain's width, in pixels.", {1, 16}},
      {"chromatic_aberration_intensity", &e.aberration, "Pixels from red to blue in the corners.", {0, 64}},
  };
}

FieldTable fieldsOf(Response& response) {
  Response& r = response;
  return {
      {"auto_exposure_enabled", &r.autoExposure, "Meters the picture. The other exposures then add to that."},
      {"auto_exposure_speed", &r.autoExposureSpeed, "How fast it follows a change: 1 takes about a second.", {0.1, 64}},
      {"auto_exposure_min_stops", &r.leastStops, "The most that it darkens.", {-16, 0}},
      {"auto_exposure_max_stops", &r.mostStops, "The most that it brightens.", {0, 16}},
      {"local_exposure_shade",
       &r.localShade,
       "The share of a deep shade's stops that the meter makes up for there.",
       {0, 0.8}},
      {"local_exposure_highlights", &r.localHighlights, "The same for sunlit ground and the sky.", {0, 0.8}},
      {"tonemap_mode", choiceOf(r.tonemapper, kTonemappers), "The curve from light to the display."},
      {"tonemap_exposure", &r.exposure, "Multiplies the light before that curve.", {0, 1000}},
      {"tonemap_white",
       &r.white,
       "The exposed light that shows as white; 0 for 1 (linear), 16.3 (agx) or 6.",
       {0, 1000}},
      {"glow_enabled", &r.glow.enabled, "Light spreads a little in the lens."},
      {"glow_quality", choiceOf(r.glow.quality, kGlowQualities), "high is smoother and steadier; auto is the tier's."},
      {"glow_intensity", &r.glow.intensity, "The share of the light that spreads.", {0, 1}},
      {"glow_strength", &r.glow.strength, "The weight of each spread against the one half as wide.", {0.1, 2}},
      {"glow_hdr_threshold", &r.glow.threshold, "Only exposed light above this spreads.", {0, 1000}},
      {"glow_map", &r.glow.map, "A PNG or JPEG of dirt on the lens, which catches the glow."},
      {"glow_map_strength", &r.glow.mapStrength, "0 is a clean lens.", {0, 1}},
      {"adjustment_enabled", &r.adjusted, "Applies the five below."},
      {"adjustment_warmth", &r.warmth, "The white balance: stops of red over blue, before the curve.", {-2, 2}},

      {"adjustment_brightness", &r.brightness, "Multiplies the displayed values.", {0, 8}},
      {"adjustment_contrast", &r.contrast, "Their slope at one half.", {0.01, 8}},
      {"adjustment_saturation", &r.saturation, "0 is grey.", {0, 8}},
      {"adjustment_color_correction", &r.colourTable, "A .cube file, applied to the sRGB values after those."},
  };
}

shading::Film filmOf(const Response& response) {
  constexpr std::array kOwnWhites{1.0F, 6.0F, 6.0F, 6.0F, 16.292F};
  // Below this, the ACES fit is negative.
  constexpr float kLeastWhite = 0.01F;
  const auto mode = static_cast<uint32_t>(response.tonemapper);
  const float white = response.white > 0 ? std::max(response.white, kLeastWhite) : kOwnWhites[mode];
  shading::Film film{mode, 1, white, 1, 1, 1, {response.leastStops, response.mostStops}, vec3(1), vec2(0)};
  if (response.autoExposure) film.localExposure = {response.localShade, response.localHighlights};
  film.whiteGain = 1 / toneCurve(film, vec3(white)).g;
  if (response.adjusted) {
    const vec3 balance = glm::exp2(response.warmth * vec3(0.4F, 0, -0.6F));
    film.balance = balance / shading::luminance(balance);
    film.brightness = response.brightness;
    film.contrast = response.contrast;
    film.saturation = response.saturation;
  }
  return film;
}

float exposureOf(const Response& response, const Camera& camera) {
  return shading::kDaylightExposure * response.exposure * std::exp2(camera.exposure);
}

DepthOfField mixFocus(DepthOfField from, DepthOfField to, float share) {
  if (!from.isOn() && !to.isOn()) return from;
  if (!from.isOn()) (from = to).amount = 0;
  if (!to.isOn()) (to = from).amount = 0;
  const auto mixed = [&](auto valueOf) { return glm::mix(valueOf(from), valueOf(to), share); };
  using Focus = const DepthOfField&;
  return {from.farEnabled || to.farEnabled,
          1 / mixed([](Focus focus) { return focus.farEnabled ? 1 / focus.farDistance : 1e-5F; }),
          mixed([](Focus focus) { return focus.farTransition; }),
          from.nearEnabled || to.nearEnabled,
          mixed([](Focus focus) { return focus.nearEnabled ? focus.nearDistance : 0; }),
          mixed([](Focus focus) { return focus.nearTransition; }),
          mixed([](Focus focus) { return focus.amount; })};
}

}  // namespace sylva
