#include "render/level_match.h"

#include <algorithm>
#include <cmath>

#include "foliage/painter.h"
#include "foliage/sprig_places.h"
#include "render/renderer.h"
#include "render/shadow/planner.h"

namespace sylva {
namespace {

/// Pixels for a metre at a metre's distance, in the picture that distances are given for: 720 / tan(27.5 degrees).
constexpr float kFocalLength = 1383.1F;

struct Sphere {
  vec3 centre;
  float radius;
};

Sphere boundsOf(const ModelLevel& level) {
  vec3 low(0);
  vec3 high(0);
  for (const ModelPart& part : level.parts) {
    for (const vec3& position : part.mesh.positions) {
      low = glm::min(low, position);
      high = glm::max(high, position);
    }
  }
  Sphere sphere{(low + high) / 2.0F, 0};
  for (const ModelPart& part : level.parts) {
    for (const vec3& p : part.mesh.positions) sphere.radius = std::max(sphere.radius, glm::distance(p, sphere.centre));
  }
  return sphere;
}

/// Sums over several cameras and jittered frames.
struct Look {
  /// Radiance, and the pixels that it came from.
  std::array<glm::dvec4, 3> sights{};
  double shadowTexels = 0;
};

class Rig {
 public:
  Rig(gpu::Device& device, const World& world, const Environment& environment, int pictureSize)
      : renderer_(device, world, environment, {ivec2(pictureSize), {.leafReach = 100, .scale = 1}}),
        tree_(boundsOf(world.models[world.instances[0].model].levels[0])),
        sunAzimuth_(environment.sunAzimuth),
        shadowDistance_(shadowDistanceOf(environment, tierOf(Quality::High))),
        pictureSize_(static_cast<float>(pictureSize)) {}

  [[nodiscard]] float takeOverDistance(float error) const {
    return error * kFocalLength / tierOf(Quality::High).errorPixels + tree_.radius;
  }

  [[nodiscard]] float cardsDistance(float width) const {
    return width * kFocalLength / tierOf(Quality::High).cardPixels + tree_.radius / 2;
  }

  /// The shadow is read from no later cascade than `lastCascade`.
  Look look(int level, float distance, uint32_t lastCascade = shading::kCascades) {
    // Bearings from the sun's, and elevations. Two cameras for each sight even out the luck of one.
    constexpr std::array<std::array<vec2, 2>, 3> kCameras{
        {{{{-40, 4}, {27, 11}}}, {{{153, 4}, {220, 11}}}, {{{70, 88}, {250, 62}}}}};
    const float slope = std::max(pictureSize_ / 2 / kFocalLength, 1.05F * tree_.radius / distance);
    renderer_.forceLevel(level);
    Look look;
    for (size_t sight = 0; sight < kCameras.size(); ++sight) {
      for (const vec2& angles : kCameras[sight]) {
        const vec3 position = tree_.centre + directionOf(sunAzimuth_ + angles.x, angles.y) * distance;
        look.sights[sight] += see({position, tree_.centre, 360 / kPi * std::atan(slope)});
      }
      uint32_t cascade = 0;
      const float reach = (distance + tree_.radius) / shadowDistance_;
      while (cascade < lastCascade && render::cascadeEnd(cascade, shading::kCascades) <= reach) ++cascade;
      const Image<float> shadow = renderer_.shadowMap(static_cast<int>(cascade));
      look.shadowTexels += std::ranges::count_if(shadow.pixels, [](float depth) { return depth > 0; });
    }
    return look;
  }

 private:
  glm::dvec4 see(const Camera& camera) {
    constexpr int kFrames = 2;
    glm::dvec4 sum(0);
    renderer_.cut();
    for (int frame = 0; frame < kFrames; ++frame) {
      renderer_.draw(camera, 0);
      const Image<uint32_t> ids = renderer_.ids();
      const Image<vec3> radiance = renderer_.frameRadiance();
      for (size_t i = 0; i < ids.pixels.size(); ++i) {
        if (ids.pixels[i] != kSkyId) sum += glm::dvec4(radiance.pixels[i], 1);
      }
    }
    return sum;
  }

  Renderer renderer_;
  Sphere tree_;
  float sunAzimuth_;
  float shadowDistance_;
  float pictureSize_;
};

void compare(LevelMatch& match, const Look& level, const Look& full) {
  for (size_t sight = 0; sight < kSightNames.size(); ++sight) {
    const vec3 colour(level.sights[sight] / level.sights[sight].w);
    const vec3 fullColour(full.sights[sight] / full.sights[sight].w);
    match.coverage[sight] = static_cast<float>(level.sights[sight].w / full.sights[sight].w - 1);
    match.colour[sight] = glm::distance(colour, fullColour) / glm::length(fullColour);
    match.brightness[sight] = shading::luminance(colour) / shading::luminance(fullColour) - 1;
  }
  match.shadow = static_cast<float>(level.shadowTexels / full.shadowTexels - 1);
}

}  // namespace

std::vector<LevelMatch> matchLevels(gpu::Device& device, World world, Environment environment, int pictureSize) {
  const auto tree =
      static_cast<uint32_t>(std::ranges::find(world.models, ModelKind::Tree, &Model::kind) - world.models.begin());
  world.instances = {{.model = tree}};
  environment.fogEnabled = environment.volumetricFog.enabled = false;
  environment.windStrength = 0;

  Rig rig(device, world, environment, pictureSize);
  const std::vector<ModelLevel>& levels = world.models[tree].levels;
  std::vector<LevelMatch> matches;
  LevelMatch real{kRealLeaves};
  float width = 0;
  for (const ModelPart& part : levels[0].parts) {
    const int sprig = world.materials[part.material].sprig;
    if (sprig == kNoSprig) continue;
    const std::vector<SprigPlace> places = sprigPlacesOf(part.mesh);
    for (const SprigPlace& place : places) width += place.width / static_cast<float>(places.size() * kSprigVariants);
    for (const ModelPart& finest : world.models[sprig].levels[0].parts)
      real.triangles += places.size() * finest.mesh.triangleCount();
  }
  if (real.triangles > 0) {
    constexpr uint32_t kLastWithLeaves = shading::kCascadesWithCover - 1;
    real.distance = rig.cardsDistance(width);
    compare(real, rig.look(kRealLeaves, real.distance, kLastWithLeaves), rig.look(0, real.distance, kLastWithLeaves));
    matches.push_back(real);
  }
  for (int level = 1; level < static_cast<int>(levels.size()); ++level) {
    LevelMatch& match = matches.emplace_back(LevelMatch{level, 0, rig.takeOverDistance(levels[level].error)});
    for (const ModelPart& part : levels[level].parts) {
      const bool impostor = world.materials[part.material].surface == Surface::Impostor;
      match.triangles += impostor ? shading::kImpostorTriangles : part.mesh.triangleCount();
    }
    compare(match, rig.look(level, match.distance), rig.look(0, match.distance));
  }
  return matches;
}

}  // namespace sylva
