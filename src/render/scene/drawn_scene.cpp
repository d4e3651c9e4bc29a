#include "render/scene/drawn_scene.h"

#include <algorithm>
#include <cmath>

#include "core/error.h"
#include "render/probes/canopy.h"
#include "render/scene/geometry.h"
#include "world/terrain.h"

namespace sylva::render {
namespace {

static_assert(sizeof(Instance) == sizeof(DrawnInstance));
static_assert(static_cast<uint32_t>(Surface::Leaf) == kSurfaceLeaf);
static_assert(static_cast<uint32_t>(Surface::Blade) == kSurfaceBlade);
static_assert(static_cast<uint32_t>(Surface::Ground) == kSurfaceGround);
static_assert(static_cast<uint32_t>(Surface::Impostor) == kSurfaceImpostor);

template <typename Element>
uvec2 uploadArray(gpu::FrameGraph& owner, const char* name, const std::vector<Element>& elements) {
  const gpu::Buffer& buffer = owner.upload(name, elements);
  return {static_cast<uint32_t>(buffer.address()), static_cast<uint32_t>(buffer.address() >> 32U)};
}

/// An array of one map from each texture that has it.
const gpu::Texture& uploadMaps(gpu::FrameGraph& owner, const char* name, VkFormat format, gpu::Sampling sampling,
                               const World& world, MipChain PackedTexture::* map) {
  MipChain joined;
  gpu::TextureInfo info{format, ivec2(1), gpu::Writer::Upload, sampling, gpu::Shape::Array, 0};
  for (const PackedTexture& texture : world.textures) {
    const MipChain& chain = texture.*map;
    if (chain.empty()) continue;
    joined.resize(chain.size());
    for (size_t i = 0; i < chain.size(); ++i) joined[i].insert(joined[i].end(), chain[i].begin(), chain[i].end());
    info.size = ivec2(texture.size);
    ++info.depth;
  }
  // Vulkan has no empty arrays.
  info.depth = std::max(info.depth, 1);
  info.mipLevels = std::max(static_cast<int>(joined.size()), 1);
  gpu::Texture& array = owner.texture(name, info);
  std::vector<std::span<const std::byte>> levels;
  for (const std::vector<uint8_t>& level : joined) levels.push_back(std::as_bytes(std::span(level)));
  if (!levels.empty()) array.uploadLevels(levels);
  return array;
}

std::vector<DrawnMaterial> drawnMaterials(const World& world) {
  std::vector<DrawnMaterial> drawn;
  const auto hasCutout = [](const PackedTexture& texture) { return !texture.cutout.empty(); };
  for (const Material& material : world.materials) {
    drawn.push_back({material.tint, static_cast<uint32_t>(material.surface), kNoLayer, kNoLayer, material.alphaCutoff,
                     material.flatShading, material.translucency, 0, material.depthRange, material.moss,
                     material.detailScale, material.sunShares});
    if (material.texture == kNoTexture) continue;
    drawn.back().layer = material.texture;
    const auto texture = world.textures.begin() + material.texture;
    // A picture smaller than 4 x 4 cannot keep its coverage.
    drawn.back().coarsestMip = std::max(std::floor(std::log2(texture->size / (4.0F * material.atlasCells))), 0.0F);
    if (hasCutout(*texture)) drawn.back().cutoutLayer = std::count_if(world.textures.begin(), texture, hasCutout);
  }
  return drawn;
}

void measure(DrawnScene& scene, const World& world, const Geometry& geometry) {
  scene.low = vec3(-world.ground.size, 0, -world.ground.size) / 2.0F;
  scene.high = -scene.low;
  for (const Instance& instance : world.instances) {
    const DrawnModel& model = geometry.models[instance.model];
    const vec3 centre = instance.position + rotate(instance.rotation, model.centre * instance.scale);
    scene.low = glm::min(scene.low, centre - model.radius * instance.scale);
    scene.high = glm::max(scene.high, centre + model.radius * instance.scale);
    scene.finestMeshlets += geometry.levels[model.firstLevel].meshletCount;
    scene.coarsestMeshlets += geometry.levels[model.firstLevel + model.levelCount - 1].meshletCount;
  }
}

void uploadGeometry(gpu::FrameGraph& owner, DrawnScene& scene, const World& world) {
  const Geometry geometry = buildGeometry(world);
  SceneData& data = scene.data;
  data.placedVertices = uploadArray(owner, "placedVertices", geometry.placedVertices);
  data.shadedVertices = uploadArray(owner, "shadedVertices", geometry.shadedVertices);
  data.pivots = uploadArray(owner, "pivots", geometry.pivots);
  data.triangles = uploadArray(owner, "triangles", geometry.triangles);
  data.meshlets = uploadArray(owner, "meshlets", geometry.meshlets);
  data.levels = uploadArray(owner, "levels", geometry.levels);
  data.models = uploadArray(owner, "models", geometry.models);
  data.instances = uploadArray(owner, "instances", world.instances);
  data.materials = uploadArray(owner, "materials", drawnMaterials(world));
  data.instanceCount = world.instances.size();
  measure(scene, world, geometry);
}

}  // namespace

DrawnScene uploadScene(gpu::FrameGraph& owner, const World& world, const Environment& environment, float probeSpacing) {
  const uint32_t mostTextures = std::min(owner.device().adapter().limits.maxImageArrayLayers, kNoLayer);
  if (world.textures.size() > mostTextures) {
    throw Error("the scene has {} textures, and this device holds {}; use fewer species or seeds",
                world.textures.size(), mostTextures);
  }
  DrawnScene scene;
  uploadGeometry(owner, scene, world);

  SceneData& data = scene.data;
  data.textureSize = world.textures.empty() ? 1 : static_cast<float>(world.textures[0].size);
  data.groundSize = world.ground.size;
  data.landReach = world.ground.surround.pixels.empty() ? 0 : world.ground.reach;
  data.landIsWooded = world.distantTreeCount > 0;
  for (size_t i = 0; i < kGroundLayers; ++i) data.groundLayers[i] = lookOfLayer(world, i);
  data.grid = layOutProbes(world, environment.probes, probeSpacing);
  data.air = airOf(environment);
  data.ambientEnergy = environment.ambientLightEnergy;
  data.bounceEnergy = environment.probes.energy;
  data.ssaoRadius = environment.ssaoEnabled ? environment.ssaoRadius : 0;
  data.contactShadowLength = environment.contactShadowLength;
  data.mistSpread = environment.volumetricFog.detailSpread;
  data.mistReprojection = environment.volumetricFog.reprojection;

  gpu::Buffer& block = owner.buffer("scene", sizeof data);
  block.upload(std::as_bytes(std::span(&data, 1)));
  using enum gpu::Sampling;
  scene.bindings = {
      block,
      owner.upload("groundWeights", VK_FORMAT_R8G8B8A8_UNORM, world.ground.weights),
      owner.upload("groundShade", VK_FORMAT_R32_SFLOAT, world.ground.shade),
      uploadMaps(owner, "colourMaps", VK_FORMAT_BC3_SRGB_BLOCK, Tiled, world, &PackedTexture::colour),
      uploadMaps(owner, "normalMaps", VK_FORMAT_BC5_UNORM_BLOCK, Tiled, world, &PackedTexture::normal),
      uploadMaps(owner, "surfaceMaps", VK_FORMAT_BC1_RGB_UNORM_BLOCK, Tiled, world, &PackedTexture::surface),
      uploadMaps(owner, "cutouts", VK_FORMAT_R8_UNORM, Linear, world, &PackedTexture::cutout)};
  return scene;
}

}  // namespace sylva::render
