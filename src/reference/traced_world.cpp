#include "reference/traced_world.h"

#include <embree3/rtcore.h>

#include <algorithm>
#include <cstring>
#include <deque>
#include <limits>

#include "core/error.h"
#include "reference/inventory.h"
#include "world/texels.h"

namespace sylva::reference {
namespace {

using SceneHandle = std::unique_ptr<RTCSceneTy, decltype(&rtcReleaseScene)>;

struct Cutout {
  const ModelPart* part;
  const PackedTexture* texture;
  float cutoff;
};

Hit hitOn(const ModelPart& part, uint32_t triangle, float u, float v) {
  return {.part = &part, .corners = &part.mesh.indices[size_t{3} * triangle], .weights = {1 - u - v, u, v}};
}

void passThroughGaps(const RTCFilterFunctionNArguments* arguments) {
  const auto& cutout = *static_cast<const Cutout*>(arguments->geometryUserPtr);
  for (unsigned i = 0; i < arguments->N; ++i) {
    if (arguments->valid[i] == 0) continue;
    const RTCHit found = rtcGetHitFromHitN(arguments->hit, arguments->N, i);
    const vec2 uv = hitOn(*cutout.part, found.primID, found.u, found.v).uv();
    if (cutoutAt(*cutout.texture, uv) < cutout.cutoff) arguments->valid[i] = 0;
  }
}

void passAll(const RTCFilterFunctionNArguments* arguments) { std::fill_n(arguments->valid, arguments->N, 0); }

void passFromBelow(const RTCFilterFunctionNArguments* arguments) {
  for (unsigned i = 0; i < arguments->N; ++i) {
    if (arguments->valid[i] == 0) continue;
    const RTCHit found = rtcGetHitFromHitN(arguments->hit, arguments->N, i);
    const RTCRay ray = rtcGetRayFromRayN(arguments->ray, arguments->N, i);
    const vec3 facing = glm::normalize(vec3(found.Ng_x, found.Ng_y, found.Ng_z));
    if (facing.y > 0.7F && glm::dot(facing, {ray.dir_x, ray.dir_y, ray.dir_z}) > 0) arguments->valid[i] = 0;
  }
}

template <typename Element>
void fill(RTCGeometry geometry, RTCBufferType type, RTCFormat format, const std::vector<Element>& elements) {
  constexpr size_t kStride = 12;
  const size_t bytes = elements.size() * sizeof(Element);
  void* buffer = rtcSetNewGeometryBuffer(geometry, type, 0, format, kStride, bytes / kStride);
  if (!buffer) throw std::bad_alloc();
  std::memcpy(buffer, elements.data(), bytes);
}

void attach(const SceneHandle& scene, RTCGeometry geometry, size_t id) {
  rtcCommitGeometry(geometry);
  rtcAttachGeometryByID(scene.get(), geometry, id);
  rtcReleaseGeometry(geometry);
}

RTCRay rayOf(const vec3& origin, const vec3& direction, float from) {
  return {origin.x,    origin.y,    origin.z,
          from,        direction.x, direction.y,
          direction.z, 0,           std::numeric_limits<float>::infinity(),
          ~0U};
}

}  // namespace

struct TracedWorld::State {
  State(const World& traced, std::span<const vec3> eyes) : world(traced), inventory(traced, eyes) {
    if (!device) throw Error("Embree cannot run on this processor");
    for (const std::span<const ModelPart> parts : inventory.models) addModel(parts);
    for (size_t i = 0; i < inventory.instances.size(); ++i) addInstance(inventory.instances[i], i);
    rtcCommitScene(whole.get());
    if (const RTCError error = rtcGetDeviceError(device.get()); error != RTC_ERROR_NONE) {
      if (error == RTC_ERROR_OUT_OF_MEMORY) throw std::bad_alloc();
      throw Error("Embree could not build the scene (error {})", static_cast<int>(error));
    }
  }

  [[nodiscard]] SceneHandle newScene() const {
    SceneHandle scene(rtcNewScene(device.get()), rtcReleaseScene);
    rtcSetSceneBuildQuality(scene.get(), RTC_BUILD_QUALITY_HIGH);
    return scene;
  }

  void addModel(std::span<const ModelPart> parts) {
    const SceneHandle& scene = models.emplace_back(newScene());
    for (size_t i = 0; i < parts.size(); ++i) {
      const Material& material = world.materials[parts[i].material];
      if (parts[i].mesh.indices.empty()) continue;
      RTCGeometry geometry = rtcNewGeometry(device.get(), RTC_GEOMETRY_TYPE_TRIANGLE);
      fill(geometry, RTC_BUFFER_TYPE_VERTEX, RTC_FORMAT_FLOAT3, parts[i].mesh.positions);
      fill(geometry, RTC_BUFFER_TYPE_INDEX, RTC_FORMAT_UINT3, parts[i].mesh.indices);
      if (material.texture != kNoTexture && !world.textures[material.texture].cutout.empty()) {
        cutouts.push_back({&parts[i], &world.textures[material.texture], material.alphaCutoff});
        rtcSetGeometryUserData(geometry, &cutouts.back());
        rtcSetGeometryIntersectFilterFunction(geometry, passThroughGaps);
        rtcSetGeometryOccludedFilterFunction(geometry, passThroughGaps);
      }
      if (material.surface == Surface::Water) {
        rtcSetGeometryIntersectFilterFunction(geometry, passFromBelow);
        rtcSetGeometryOccludedFilterFunction(geometry, passAll);
      }
      attach(scene, geometry, i);
    }
    rtcCommitScene(scene.get());
  }

  void addInstance(const Instance& instance, size_t id) const {
    const auto axis = [&](const vec3& unit) { return rotate(instance.rotation, unit * instance.scale); };
    const std::array columns{axis({1, 0, 0}), axis({0, 1, 0}), axis({0, 0, 1}), instance.position};
    RTCGeometry geometry = rtcNewGeometry(device.get(), RTC_GEOMETRY_TYPE_INSTANCE);
    rtcSetGeometryInstancedScene(geometry, models[instance.model].get());
    rtcSetGeometryTransform(geometry, 0, RTC_FORMAT_FLOAT3X4_COLUMN_MAJOR, columns.data());
    attach(whole, geometry, id);
  }

  const World& world;
  Inventory inventory;
  std::unique_ptr<RTCDeviceTy, decltype(&rtcReleaseDevice)> device{rtcNewDevice(nullptr), rtcReleaseDevice};
  std::deque<Cutout> cutouts;
  std::vector<SceneHandle> models;
  SceneHandle whole{device ? newScene() : SceneHandle(nullptr, rtcReleaseScene)};
};

TracedWorld::TracedWorld(const World& world, std::span<const vec3> eyes)
    : state_(std::make_unique<State>(world, eyes)) {}

TracedWorld::~TracedWorld() = default;

std::optional<Hit> TracedWorld::trace(const vec3& origin, const vec3& direction, float from) const {
  RTCIntersectContext context;
  rtcInitIntersectContext(&context);
  RTCRayHit query{rayOf(origin, direction, from), {.geomID = RTC_INVALID_GEOMETRY_ID}};
  rtcIntersect1(state_->whole.get(), &context, &query);
  if (query.hit.geomID == RTC_INVALID_GEOMETRY_ID) return {};
  const Instance& instance = state_->inventory.instances[query.hit.instID[0]];
  const ModelPart& part = state_->inventory.models[instance.model][query.hit.geomID];
  Hit hit = hitOn(part, query.hit.primID, query.hit.u, query.hit.v);
  hit.instance = &instance;
  hit.range = query.ray.tfar;
  return hit;
}

bool TracedWorld::isBlocked(const vec3& origin, const vec3& direction) const {
  RTCIntersectContext context;
  rtcInitIntersectContext(&context);
  RTCRay ray = rayOf(origin, direction, 0);
  rtcOccluded1(state_->whole.get(), &context, &ray);
  return ray.tfar < 0;
}

}  // namespace sylva::reference
