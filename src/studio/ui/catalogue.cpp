#include "studio/ui/catalogue.h"

#include <algorithm>

#include "foliage/painter.h"
#include "foliage/props/props.h"
#include "tree/presets.h"

namespace sylva::studio {
namespace {

/// The first whose start fits is used.
constexpr auto kShelves = std::to_array<std::pair<std::string_view, std::string_view>>({
    {"sylva.lowPoly.", "lowPoly."},
    {"sylva.sprig", "leaves.paintedSprig"},
    {"sylva.leafImage", "leaves.ownImage"},
    {"sylva.barkFolder", "bark.ownFolder"},
    {"sylva.barkUv", "bark.mapping"},
    {"sylva.barkRepeat", "bark.repeat"},
    {"sylva.barkDetailScale", "bark.detailScale"},
    {"sylva.bark", "bark.paintedBark"},
    {"sylva.root", "bark.root"},
    {"sylva.collar", "bark.collar"},
    {"sylva.moss", "bark.moss"},
    {"sylva.scale", "scale"},
    {"sylva.production", "look.production"},
    {"sylva.style", "look.style"},
    {"sylva.season", "look.season"},
    {"sylva.", "habit."},
    {"environment.sun_", "sun."},
    {"environment.cloud_", "sky.cloud_"},
    {"environment.sky_", "sky."},
    {"environment.sky", "sky.panorama"},
    {"environment.fog_", "haze."},
    {"environment.volumetric_fog_", "mist."},
    {"environment.wind_", "wind."},
    {"environment.auto_exposure_", "exposure.auto_"},
    {"environment.local_exposure_", "exposure.local_"},
    {"environment.tonemap_", "exposure.tonemap_"},
    {"environment.glow_", "glow."},
    {"environment.adjustment_", "grade."},
    {"environment.", "light."},
    {"camera.dof_blur_", "camera.depthOfField."},
    {"dof_blur_", "depthOfField."},
    {"flight.keys", "flightKeys"},
});

std::vector<std::string> listed(std::span<const std::string_view> names) { return {names.begin(), names.end()}; }

}  // namespace

std::string shelfOf(const std::string& path) {
  const auto* shelf = std::ranges::find_if(kShelves, [&](const auto& rule) { return path.starts_with(rule.first); });
  return shelf == kShelves.end() ? path : std::string(shelf->second) + path.substr(shelf->first.size());
}

int rankOf(std::string_view section) {
  constexpr auto kFirst =
      std::to_array<std::string_view>({"branch", "leaves", "bark", "habit", "length", "angle", "children", "radius"});
  return static_cast<int>(std::ranges::find(kFirst, section) - kFirst.begin());
}

std::vector<std::string> suggestionsFor(std::string_view path, const Scene* scene) {
  if (path.ends_with("leaves.type")) return {"ash", "aspen", "oak", "pine"};
  if (path.ends_with("bark.type")) {
    return {"Bark001", "Bark002", "Bark003", "Bark004", "Bark006", "Bark007",
            "Bark008", "Bark012", "Bark013", "Bark014", "Bark015"};
  }
  if (path == "type" || path.ends_with("options.type")) return {"deciduous", "evergreen"};
  if (path.ends_with("leaves.billboard")) return {"single", "double"};
  if (path.ends_with("sylva.bark")) return listed(textureNames(TextureKind::Bark));
  if (path.ends_with("sylva.sprig")) return listed(textureNames(TextureKind::Sprig));
  if (path.ends_with(".tree")) return listed(presetNames());
  if (path.ends_with(".model")) return listed(kPropNames);
  if (!path.ends_with(".species") || scene == nullptr) return {};
  std::vector<std::string> names(scene->species.size());
  std::ranges::transform(scene->species, names.begin(), &Species::name);
  return names;
}

}  // namespace sylva::studio
