#include "render/probes/specks.h"

#include <algorithm>
#include <cmath>
#include <glm/gtc/type_precision.hpp>
#include <unordered_map>

#include "core/shading/material.h"
#include "world/texels.h"

namespace sylva::render {
namespace {

constexpr vec3 kTreeSpeck{0.5F};
constexpr vec3 kCoverSpeck{0.5F, 0.05F, 0.5F};
/// A triangle is sampled once for each of this many square metres.
constexpr float kSampleArea = 0.05F;
constexpr float kMostSamples = 4096;

/// What is left of a surface's area, as Beer and Lambert's law needs it.
float shownShare(const Material& material) {
  // A blob of LowPoly foliage is solid, so its skin must stop all light.
  if (material.flatShading) return 1.5F;
  // Half of a branch's skin faces away. Leaves bunch within a cell, and hide each other.
  if (material.surface == Surface::Bark) return 0.5F;
  return material.surface == Surface::Leaf ? 0.9F : 0.75F;
}

/// The mean over what is covered of the light that is reflected or passed on.
vec3 scatteredShare(const World& world, const Material& material, const vec3& colour, float translucency) {
  vec3 albedo = material.tint * colour;
  if (material.texture != kNoTexture) albedo *= world.textures[material.texture].meanAlbedo;
  albedo = glm::min(albedo, 1.0F);
  if (material.surface == Surface::Bark) return diffuseAlbedo(albedo);
  return diffuseAlbedo(albedo + shading::transmittedShare(albedo, material.translucency * translucency));
}

float meanTranslucency(const PackedTexture& texture) {
  constexpr int kSide = 32;
  vec2 sum(1e-6F);
  for (int i = 0; i < kSide * kSide; ++i) {
    const vec2 uv = (vec2(ivec2(i % kSide, i / kSide)) + 0.5F) / static_cast<float>(kSide);
    sum += vec2(mapsAt(texture, uv).translucency, 1) * cutoutAt(texture, uv);
  }
  return sum.x / sum.y;
}

class Gatherer {
 public:
  Gatherer(const World& world, const vec3& speckSize) : world_(world), speckSize_(speckSize) {}

  void add(const ModelPart& part) {
    const Material& material = world_.materials[part.material];
    const Mesh& mesh = part.mesh;
    const PackedTexture* cut = material.texture == kNoTexture ? nullptr : &world_.textures[material.texture];
    if (cut && cut->cutout.empty()) cut = nullptr;
    const float translucency = cut ? meanTranslucency(*cut) : 1;
    // An impostor's mesh is all its views, of which one shows.
    const float share =
        shownShare(material) / (material.surface == Surface::Impostor ? mesh.triangleCount() / 4.0F : 1);
    for (size_t first = 0; first < mesh.indices.size(); first += 3) {
      const uint32_t* corners = &mesh.indices[first];
      const auto blend = [corners](const auto& stream, vec2 at) {
        return stream[corners[0]] * (1 - at.x - at.y) + stream[corners[1]] * at.x + stream[corners[2]] * at.y;
      };
      const vec3& origin = mesh.positions[corners[0]];
      const vec3 area = glm::cross(mesh.positions[corners[1]] - origin, mesh.positions[corners[2]] - origin) / 2.0F;
      const float samples = std::clamp(std::ceil(glm::length(area) / kSampleArea), cut ? 3.0F : 1.0F, kMostSamples);
      const vec2 shown = vec2(2 / kPi * std::hypot(area.x, area.z), std::abs(area.y)) * (share / samples);
      const vec3 colour = mesh.colours.empty() ? vec3(1) : blend(mesh.colours, vec2(1.0F / 3));
      const vec4 scattering = vec4(scatteredShare(world_, material, colour, translucency), 1) * (2 * shown.x + shown.y);
      for (int i = 0; i < static_cast<int>(samples); ++i) {
        const vec2 at = nextPlace();
        const vec2 uv = cut ? blend(mesh.uvs, at) : vec2(0);
        if (cut && cutoutAt(*cut, {uv.x, 1 - uv.y}) < material.alphaCutoff) continue;
        if (scattering.a > 0) addSample({blend(mesh.positions, at), shown, scattering / 3.0F});
      }
    }
  }

  std::vector<Speck> finish() {
    for (Speck& speck : specks_) speck.position /= speck.scattering.a;
    return std::move(specks_);
  }

 private:
  /// The R2 sequence (Roberts 2018), folded into a triangle.
  vec2 nextPlace() {
    place_ = glm::fract(place_ + shading::kR2Step);
    return place_.x + place_.y > 1 ? 1.0F - place_ : place_;
  }

  void addSample(const Speck& sample) {
    const glm::u64vec3 box(uvec3(ivec3(glm::floor(sample.position / speckSize_))) & 0x1fffffU);
    const auto [entry, isNew] = indices_.try_emplace(box.x | box.y << 21U | box.z << 42U, specks_.size());
    Speck& speck = isNew ? specks_.emplace_back() : specks_[entry->second];
    speck.position += sample.position * sample.scattering.a;
    speck.shown += sample.shown;
    speck.scattering += sample.scattering;
  }

  const World& world_;
  vec3 speckSize_;
  vec2 place_{0};
  std::unordered_map<uint64_t, size_t> indices_;
  std::vector<Speck> specks_;
};

}  // namespace

vec3 diffuseAlbedo(const vec3& body) {
  constexpr float kCoat = 0.03F;
  return glm::mix(body, vec3(1), kCoat);
}

std::vector<Speck> specksOf(const World& world, const Model& model) {
  Gatherer gatherer(world, model.kind == ModelKind::Cover ? kCoverSpeck : kTreeSpeck);
  for (const ModelPart& part : model.levels.front().parts) gatherer.add(part);
  return gatherer.finish();
}

}  // namespace sylva::render
