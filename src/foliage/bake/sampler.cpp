#include "foliage/bake/sampler.h"

#include <cmath>

#include "core/tangents.h"
#include "foliage/bake/cutout.h"

namespace sylva::bake {
namespace {

int finestWanted(const Material& material) {
  if (material.surface == Surface::Impostor) return 1024;
  return material.atlasCells > 1 ? 512 : 128;
}

float uvPerMetre(const Mesh& mesh) {
  double area = 1e-30;
  double uvArea = 0;
  for (size_t i = 0; i < mesh.indices.size(); i += 3) {
    const uint32_t a = mesh.indices[i];
    const uint32_t b = mesh.indices[i + 1];
    const uint32_t c = mesh.indices[i + 2];
    area += glm::length(glm::cross(mesh.positions[b] - mesh.positions[a], mesh.positions[c] - mesh.positions[a]));
    uvArea += std::abs(glm::cross(vec3(mesh.uvs[b] - mesh.uvs[a], 0), vec3(mesh.uvs[c] - mesh.uvs[a], 0)).z);
  }
  return static_cast<float>(std::sqrt(uvArea / area));
}

}  // namespace

SampledTexture::SampledTexture(const TextureSet& set, const Material& material) {
  const bool cut = isCutOut(material);
  Canvas canvas = decode(set, cut ? TextureKind::Sprig : TextureKind::Bark);
  const CutoutMips mips(canvas, material.alphaCutoff, material.atlasCells);
  while (canvas.width > finestWanted(material)) canvas = halved(canvas);
  levels.push_back(std::move(canvas));
  while (levels.back().width > 4 * material.atlasCells) levels.push_back(halved(levels.back()));
  for (Canvas& level : levels) {
    for (Texel& texel : level.pixels) texel.normal = unitNormal(texel.normal);
  }
  if (!cut) return;
  for (const Canvas& level : levels) cutouts.push_back(mips.of(level));
}

const Texel& SampledTexture::texelAt(vec2 uv, int level) const {
  const Canvas& canvas = levels[level];
  const ivec2 texel(glm::fract(vec2(uv.x, -uv.y)) * static_cast<float>(canvas.width));
  return canvas.at(texel.x & (canvas.width - 1), texel.y & (canvas.width - 1));
}

vec3 SampledTexture::reliefAt(vec2 uv, int level, float steepness) const {
  const float half = 0.5F / static_cast<float>(levels[level].width);
  const vec2 f = glm::fract(uv / (2 * half) - 0.5F);
  const auto at = [&](float u, float v) {
    const Texel& texel = texelAt({u, v}, level);
    return vec3(steepened(texel.normal, steepness), texel.height);
  };
  const auto along = [&](float v) { return glm::mix(at(uv.x - half, v), at(uv.x + half, v), f.x); };
  return glm::mix(along(uv.y - half), along(uv.y + half), f.y);
}

const SampledTexture* TreeSampler::textureOf(const Material& material) {
  if (material.texture == kNoTexture) return nullptr;
  return &textures_.try_emplace(material.texture, tree_.textures[material.texture], material).first->second;
}

std::vector<DrawnPart> TreeSampler::partsOf(const ModelLevel& level) {
  std::vector<DrawnPart> parts;
  for (const ModelPart& part : level.parts) {
    DrawnPart& drawn = parts.emplace_back(DrawnPart{&part.mesh, tree_.materials[part.material]});
    if (!part.mesh.uvs.empty()) drawn.texture = textureOf(drawn.material);
    if (drawn.texture) drawn.texelsPerMetre = drawn.texture->levels[0].width * uvPerMetre(part.mesh);
  }
  return parts;
}

}  // namespace sylva::bake
