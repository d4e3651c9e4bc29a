#include "reference/surface.h"

#include <glm/gtx/component_wise.hpp>
#include <utility>

#include "world/ground.h"
#include "world/shading/bark.h"
#include "world/shading/ground.h"
#include "world/shading/leaf_maps.h"
#include "world/texels.h"

namespace sylva::reference {
namespace {

using namespace shading;

/// Reads the nearest texel to a jittered place, which over many samples is a bilinear read.
class JitteredMaps : public MapReader {
 public:
  JitteredMaps(const World& world, Random& random)
      : world_(world), jitter_{random.between(-0.5F, 0.5F), random.between(-0.5F, 0.5F)} {}

  [[nodiscard]] Maps maps(uint32_t layer, vec2 uv) const override {
    const PackedTexture& texture = world_.textures[layer];
    return mapsAt(texture, uv + jitter_ / static_cast<float>(texture.size));
  }

  [[nodiscard]] GroundLayerLook groundLayer(uint32_t index) const override { return lookOfLayer(world_, index); }

 private:
  const World& world_;
  vec2 jitter_;
};

}  // namespace

vec3 LitPoint::departure(const vec3& direction) const {
  const float clearance = 1e-4F + 2e-6F * glm::compMax(glm::abs(position));
  return position + facing * std::copysign(clearance, glm::dot(facing, direction));
}

LitPoint surfaceAt(const World& world, const Hit& hit, const vec3& toViewer, Random& random) {
  const Instance& instance = *hit.instance;
  const Mesh& mesh = hit.part->mesh;
  const Material& material = world.materials[hit.part->material];
  const auto edge = [&](int corner) {
    return rotate(instance.rotation, mesh.positions[hit.corners[corner]] - mesh.positions[hit.corners[0]]);
  };
  const vec3 position = instance.toWorld(hit.blend(mesh.positions));
  vec3 facing = unitOr(cross(edge(1), edge(2)), toViewer);
  const bool underside = dot(facing, toViewer) < 0;
  if (underside) facing = -facing;
  const bool realLeaf = material.skin.roughness > 0;
  const bool card = material.surface == Surface::Leaf;
  const bool thin = card || material.surface == Surface::Blade;
  vec3 normal = facing;
  if ((!card || realLeaf) && !material.flatShading)
    normal = unitOr(rotate(instance.rotation, hit.blend(mesh.normals)), facing);
  if (dot(normal, facing) < 0) normal = -normal;

  const JitteredMaps reader(world, random);
  const Patch spot{position, edge(1), edge(2), normal};
  Dressed dressed{untexturedMaps(thin), normal};
  Maps& maps = dressed.maps;
  const auto uvEdge = [&](int corner) {
    return (mesh.uvs[hit.corners[corner]] - mesh.uvs[hit.corners[0]]) * vec2(1, -1);
  };
  vec3 colour = mesh.colours.empty() ? vec3(1) : hit.blend(mesh.colours);
  if (realLeaf) {
    maps = leafMaps(material.skin, std::exchange(colour, vec3(1)), hit.blend(mesh.uvs), 0, underside);
    dressed.normal = tiltOnTriangle(normal, edge(1), edge(2), {uvEdge(1), uvEdge(2)}, maps.tilt);
  } else if (material.projectedTile > 0) {
    dressed = projectedMaps(reader, material.texture, material.projectedTile, spot);
  } else if (material.texture != kNoTexture) {
    const Footprint at{hit.uv()};
    maps = reader.maps(material.texture, at.uv);
    if (material.detailScale > 0) maps.tilt += barkDetail(reader, material.texture, at, material.detailScale);
    if (material.moss > 0) {
      maps = withMoss(maps, material.moss, material.tint, normal, position - vec3(0, instance.position.y, 0));
    }
    dressed.normal = tiltOnTriangle(normal, edge(1), edge(2), {uvEdge(1), uvEdge(2)}, maps.tilt);
  }
  maps.albedo *= material.tint * colour * (thin ? instance.tint : vec3(1));
  if (material.surface == Surface::Ground || material.groundBlend > 0) {
    const GroundSite ground = siteAt(world.ground, {position.x, position.z});
    dressed = grounded(reader, ground, spot, dressed, material.groundBlend, material.mossCover);
  }

  SurfacePoint surface{min(maps.albedo, 1.0F), dressed.normal, maps.roughness,
                       thin ? material.translucency * maps.translucency : 0};
  surface.normal = facingViewer(surface, toViewer, card);
  return {surface, position, facing, maps.occlusion, thin};
}

}  // namespace sylva::reference
