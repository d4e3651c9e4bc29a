#include "render/scene/drawn_scene.h"

#include <algorithm>
#include <cmath>
#include <future>

#include "core/error.h"
#include "render/cover/windows.h"
#include "render/scene/cells.h"
#include "world/ground_cover.h"

namespace sylva::render {
namespace {

static_assert(sizeof(Instance) == sizeof(PlacedModel));
static_assert(static_cast<uint32_t>(Surface::Leaf) == kSurfaceLeaf);
static_assert(static_cast<uint32_t>(Surface::Blade) == kSurfaceBlade);
static_assert(static_cast<uint32_t>(Surface::Ground) == kSurfaceGround);
static_assert(static_cast<uint32_t>(Surface::Impostor) == kSurfaceImpostor);
static_assert(static_cast<uint32_t>(Surface::Water) == kSurfaceWater);

uvec2 addressOf(const gpu::Buffer& buffer) {
  return {static_cast<uint32_t>(buffer.address()), static_cast<uint32_t>(buffer.address() >> 32U)};
}

/// Fills in all of `room` but its count.
template <typename Element>
uvec2 uploadArray(gpu::FrameGraph& owner, const char* name, const std::vector<Element>& elements, SpareRoom& room) {
  room.first = elements.size();
  room.buffer = &owner.scratch(name, (elements.size() + room.count) * sizeof(Element));
  room.buffer->upload(std::as_bytes(std::span(elements)));
  return addressOf(*room.buffer);
}

template <typename Element>
uvec2 uploadJoined(gpu::FrameGraph& owner, const char* name, const Geometry& geometry,
                   std::vector<Element> ModelArrays::* array, SpareRoom& room) {
  for (const ModelArrays& model : geometry.arrays) room.first += (model.*array).size();
  gpu::Buffer& buffer = owner.scratch(name, (size_t{room.first} + room.count) * sizeof(Element));
  room.buffer = &buffer;
  // Each upload waits for the device, so small models go together.
  std::vector<Element> waiting;
  size_t offset = 0;
  for (const ModelArrays& model : geometry.arrays) {
    waiting.insert(waiting.end(), (model.*array).begin(), (model.*array).end());
    if (waiting.size() * sizeof(Element) < gpu::Device::kStagingBytes / 4 && &model != &geometry.arrays.back())
      continue;
    buffer.upload(std::as_bytes(std::span(waiting)), offset);
    offset += waiting.size() * sizeof(Element);
    waiting.clear();
  }
  return addressOf(buffer);
}

/// An array of one map from each texture that has it.
const gpu::Texture& uploadMaps(gpu::FrameGraph& owner, const char* name, VkFormat format, gpu::Sampling sampling,
                               const World& world, MipChain PackedTexture::* map) {
  std::vector<const MipChain*> chains;
  for (const PackedTexture& texture : world.textures) {
    if (!(texture.*map).empty()) chains.push_back(&(texture.*map));
  }
  // Vulkan has no empty arrays.
  gpu::TextureInfo info{format, ivec2(1), gpu::Writer::Upload, sampling, gpu::Shape::Array};
  if (!chains.empty()) {
    info.size = ivec2(world.textures[0].size);
    info.depth = static_cast<int>(chains.size());
    info.mipLevels = static_cast<int>(chains[0]->size());
  }
  gpu::Texture& array = owner.texture(name, info);
  for (uint32_t layer = 0; layer < chains.size(); ++layer) {
    std::vector<std::span<const std::byte>> levels;
    for (const std::vector<uint8_t>& level : *chains[layer]) levels.push_back(std::as_bytes(std::span(level)));
    array.uploadLevels(levels, layer);
  }
  return array;
}

void measure(DrawnScene& scene, const World& world, const Geometry& geometry, const Cells& cells) {
  scene.low = vec3(-world.ground.size, 0, -world.ground.size) / 2.0F;
  scene.high = -scene.low;
  for (const Instance& instance : world.instances) {
    const DrawnModel& model = geometry.models[instance.model];
    const vec3 centre = instance.toWorld(model.centre);
    scene.low = glm::min(scene.low, centre - model.radius * instance.scale);
    scene.high = glm::max(scene.high, centre + model.radius * instance.scale);
    scene.finestMeshlets += geometry.finest(instance.model).meshletCount;
    if (!geometry.hasImpostor[instance.model]) scene.coarsestMeshlets += geometry.coarsest(instance.model).meshletCount;
  }
  scene.groveCells = std::ranges::count_if(cells.cells, [](const Cell& cell) { return cell.impostorError >= 0; });
}

void uploadInstances(gpu::FrameGraph& owner, DrawnScene& scene, const World& world, const Geometry& geometry) {
  Cells cells = sortIntoCells(world, geometry);
  measure(scene, world, geometry, cells);
  std::vector<uint32_t>& order = cells.members;
  for (uint32_t i = 0; i < world.instances.size(); ++i) {
    const uint32_t model = world.instances[i].model;
    if (world.models[model].kind != ModelKind::Water) continue;
    for (uint32_t k = 0; k < geometry.finest(model).meshletCount; ++k) {
      scene.water.push_back(
          {static_cast<uint32_t>(order.size()), geometry.finest(model).firstMeshlet + k, kKindRigid, 255U << 8U});
    }
    order.push_back(i);
  }
  gpu::Buffer& buffer = owner.scratch("instances", order.size() * sizeof(Instance));
  constexpr size_t kAtOnce = gpu::Device::kStagingBytes / sizeof(Instance);
  std::vector<Instance> some;
  for (size_t first = 0; first < order.size(); first += kAtOnce) {
    some.clear();
    for (const uint32_t i : std::span(order).subspan(first, std::min(kAtOnce, order.size() - first))) {
      some.push_back(i == kNoInstance ? Instance{.scale = 0} : world.instances[i]);
    }
    buffer.upload(std::as_bytes(std::span(some)), first * sizeof(Instance));
  }
  scene.data.instances = addressOf(buffer);
  scene.sketchRoom.cells = &owner.upload("cells", cells.cells);
  scene.data.cells = addressOf(*scene.sketchRoom.cells);
  scene.data.cellCount = cells.cells.size();
  scene.data.firstCover = order.size();
}

void makeSownSlots(gpu::FrameGraph& owner, DrawnScene& scene, const World& world, const Geometry& geometry,
                   const RenderOptions& options) {
  const auto wholeCells = [](uint32_t slots) { return (slots + kCellInstances - 1) / kCellInstances * kCellInstances; };
  SceneData& data = scene.data;
  for (const CoverWindow& window : scene.coverWindows) {
    uvec2 most(0);
    for (uint32_t model = window.plan.firstModel; model < window.plan.firstModel + window.plan.variants; ++model) {
      most = glm::max(most, {geometry.finest(model).meshletCount, geometry.coarsest(model).meshletCount});
    }
    scene.finestMeshlets += size_t{most.x} * slotCount(window);
    scene.coverMeshlets += size_t{most.y} * slotCount(window);
    data.coverSlots += slotCount(window);
    data.coverReach = std::max(data.coverReach, window.plan.reach);
  }
  data.firstSprig = data.firstCover + wholeCells(data.coverSlots);
  for (uint32_t model = 0; model < world.models.size() && options.hasRealLeaves(); ++model) {
    if (world.models[model].kind != ModelKind::Sprig) continue;
    data.sprigSlots = wholeCells(options.bunchBudget * kBunchCards);
    scene.finestMeshlets += size_t{geometry.finest(model).meshletCount} * data.sprigSlots;
  }
  scene.sownInstances =
      &owner.buffer("sownInstances", (wholeCells(data.coverSlots) + data.sprigSlots) * sizeof(Instance));
  scene.sownSprigs = &owner.scratch("sownSprigs", data.sprigSlots * sizeof(SownSprig));
  data.sownInstances = addressOf(*scene.sownInstances);
  data.sownSprigs = addressOf(*scene.sownSprigs);
  scene.leafyTreeQuota = &owner.buffer("leafyTreeQuota", sizeof(Quota));
  scene.bunchQuota = &owner.buffer("bunchQuota", sizeof(Quota));
  scene.bindings = scene.bindings + gpu::Bindings{*scene.leafyTreeQuota, *scene.bunchQuota};
}

void uploadGeometry(gpu::FrameGraph& owner, DrawnScene& scene, const World& world, const Geometry& geometry,
                    uint32_t sketchVertices) {
  constexpr uint32_t kSketchMaterials = 8;
  constexpr uint32_t kFewestInMeshlet = 24;
  SceneData& data = scene.data;
  SketchRoom& room = scene.sketchRoom;
  room.placedVertices.count = room.shadedVertices.count = room.pivots.count = room.triangles.count = sketchVertices;
  room.meshlets.count = sketchVertices / kFewestInMeshlet;
  room.levels.count = kMaxLevels;
  room.materials.count = kSketchMaterials;
  scene.finestMeshlets += room.meshlets.count;
  scene.coarsestMeshlets += room.meshlets.count;

  SpareRoom none;
  data.placedVertices =
      uploadJoined(owner, "placedVertices", geometry, &ModelArrays::placedVertices, room.placedVertices);
  data.shadedVertices =
      uploadJoined(owner, "shadedVertices", geometry, &ModelArrays::shadedVertices, room.shadedVertices);
  data.pivots = uploadJoined(owner, "pivots", geometry, &ModelArrays::pivots, room.pivots);
  data.triangles = uploadJoined(owner, "triangles", geometry, &ModelArrays::triangles, room.triangles);
  data.meshlets = uploadJoined(owner, "meshlets", geometry, &ModelArrays::meshlets, room.meshlets);
  data.levels = uploadArray(owner, "levels", geometry.levels, room.levels);
  room.models = &owner.upload("models", geometry.models);
  data.models = addressOf(*room.models);
  data.treeSprigs = uploadJoined(owner, "treeSprigs", geometry, &ModelArrays::sprigs, none);
  data.materials = uploadArray(owner, "materials", drawnMaterials(world, world.materials), room.materials);
}

void describeAir(SceneData& data, const Environment& environment) {
  data.air = airOf(environment);
  data.ambientEnergy = environment.ambientLightEnergy;
  data.bounceEnergy = environment.probes.energy;
  data.ssaoRadius = environment.ssaoEnabled ? environment.ssaoRadius : 0;
  data.contactShadowLength = environment.contactShadowLength;
  data.mistSpread = environment.volumetricFog.detailSpread;
  data.mistReprojection = environment.volumetricFog.reprojection;
}

}  // namespace

std::vector<DrawnMaterial> drawnMaterials(const World& world, std::span<const Material> materials) {
  std::vector<DrawnMaterial> drawn;
  const auto hasCutout = [](const PackedTexture& texture) { return !texture.cutout.empty(); };
  for (const Material& material : materials) {
    drawn.push_back({material.tint, static_cast<uint32_t>(material.surface), kNoLayer, kNoLayer, material.alphaCutoff,
                     material.flatShading, material.translucency, 0, 0, material.depthRange, material.moss,
                     material.detailScale, material.sunShares, material.projectedTile, material.groundBlend,
                     material.mossCover, static_cast<uint32_t>(material.sprig), material.skin});
    if (material.texture == kNoTexture) continue;
    drawn.back().layer = material.texture;
    const auto texture = world.textures.begin() + material.texture;
    // A picture smaller than 4 x 4 cannot keep its coverage.
    drawn.back().coarsestMip = std::max(std::floor(std::log2(texture->size / (4.0F * material.atlasCells))), 0.0F);
    drawn.back().isCluster = material.surface == Surface::Leaf && material.atlasCells > 1;
    if (hasCutout(*texture)) drawn.back().cutoutLayer = std::count_if(world.textures.begin(), texture, hasCutout);
  }
  return drawn;
}

void updateAir(DrawnScene& scene, const Environment& environment) {
  constexpr size_t kFirst = offsetof(SceneData, air);
  const SceneData before = scene.data;
  describeAir(scene.data, environment);
  const std::span bytes = std::as_bytes(std::span(&scene.data, 1)).subspan(kFirst);
  if (!std::ranges::equal(bytes, std::as_bytes(std::span(&before, 1)).subspan(kFirst)))
    scene.block->upload(bytes, kFirst);
}

DrawnScene uploadScene(gpu::FrameGraph& owner, const World& world, const Environment& environment,
                       const RenderOptions& options) {
  const Tier tier = options.tier();
  const uint32_t mostTextures = std::min(owner.device().adapter().limits.maxImageArrayLayers, kNoLayer);
  if (world.textures.size() > mostTextures) {
    throw Error("the scene has {} textures, and this device holds {}; use fewer species or seeds",
                world.textures.size(), mostTextures);
  }
  DrawnScene scene;
  scene.coverWindows = layOutCover(world, tier.coverReach);
  scene.macro = macroTexture(world);
  std::future<Geometry> building = std::async(std::launch::async, [&world] { return buildGeometry(world); });

  SceneData& data = scene.data;
  data.textureSize = world.textures.empty() ? 1 : static_cast<float>(world.textures[0].size);
  data.groundSize = world.ground.size;
  data.landReach = world.ground.surround.pixels.empty() ? 0 : world.ground.reach;
  data.landIsWooded = world.distantTreeCount > 0;
  for (size_t i = 0; i < kGroundLayers; ++i) data.groundLayers[i] = lookOfLayer(world, i);
  const ProbeSettings& probes = environment.probes;
  scene.probePlan =
      layOutProbes(world, probes, probes.spacing > 0 ? std::max(probes.spacing, 0.25F) : tier.probeSpacing);
  data.grid = scene.probePlan.grid;
  data.water = world.water;
  data.sprayCount = world.sprays.size();
  std::ranges::copy(world.sprays, data.sprays);
  describeAir(data, environment);

  gpu::Buffer& block = owner.buffer("scene", sizeof data);
  scene.block = &block;
  using enum gpu::Sampling;
  scene.bindings = {
      block,
      owner.upload("groundHeights", VK_FORMAT_R32_SFLOAT, world.ground.heights),
      owner.upload("firstWeights", VK_FORMAT_R8G8B8A8_UNORM, world.ground.weights[0]),
      owner.upload("lastWeights", VK_FORMAT_R8G8B8A8_UNORM, world.ground.weights[1]),
      owner.upload("groundSites", VK_FORMAT_R32G32B32A32_SFLOAT, world.ground.sites),
      owner.upload("coverLook", VK_FORMAT_R8G8B8A8_UNORM, world.ground.coverLook),
      owner.upload("macroTexture", VK_FORMAT_R8G8B8A8_UNORM, scene.macro),
      uploadMaps(owner, "colourMaps", VK_FORMAT_BC3_SRGB_BLOCK, Tiled, world, &PackedTexture::colour),
      uploadMaps(owner, "normalMaps", VK_FORMAT_BC5_UNORM_BLOCK, Tiled, world, &PackedTexture::normal),
      uploadMaps(owner, "surfaceMaps", VK_FORMAT_BC1_RGB_UNORM_BLOCK, Tiled, world, &PackedTexture::surface),
      uploadMaps(owner, "cutouts", VK_FORMAT_R8_UNORM, Linear, world, &PackedTexture::cutout)};
  const Geometry geometry = building.get();
  uploadGeometry(owner, scene, world, geometry, options.sketchVertices);
  uploadInstances(owner, scene, world, geometry);
  makeSownSlots(owner, scene, world, geometry, options);
  block.upload(std::as_bytes(std::span(&data, 1)));
  return scene;
}

}  // namespace sylva::render
