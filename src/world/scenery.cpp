#include "world/scenery.h"

#include <algorithm>
#include <map>

#include "core/colour.h"
#include "core/parallel.h"
#include "world/terrain_mesh.h"
#include "world/texels.h"

namespace sylva {
namespace {

using namespace shading;

/// Without its mips that are larger than `size`.
PackedTexture shrunk(PackedTexture texture, float size) {
  for (; static_cast<float>(texture.size) > std::max(size, 4.0F); texture.size /= 2) {
    for (MipChain* chain : {&texture.colour, &texture.normal, &texture.surface}) chain->erase(chain->begin());
    if (!texture.cutout.empty()) texture.cutout.erase(texture.cutout.begin());
  }
  return texture;
}

TextureSet unpacked(const PackedTexture& texture) {
  const int size = texture.size;
  TextureSet set{{size, size}, {size, size}, {size, size}};
  parallelFor(size, [&](int y) {
    for (int x = 0; x < size; ++x) {
      const Maps maps = mapsAt(texture, (vec2(x, y) + 0.5F) / static_cast<float>(size));
      const float up = std::sqrt(std::max(1 - glm::dot(maps.tilt, maps.tilt), 0.0F));
      set.colour.at(x, y) = srgbBytes({maps.albedo, 1});
      if (!texture.cutout.empty()) set.colour.at(x, y).a = texture.cutout[0][static_cast<size_t>(y) * size + x];
      set.normal.at(x, y) = {toByte(0.5F + 0.5F * maps.tilt.x), toByte(0.5F + 0.5F * maps.tilt.y),
                             toByte(0.5F + 0.5F * up), 255};
      set.orm.at(x, y) = {toByte(maps.occlusion), toByte(maps.roughness), 0, 0};
    }
  });
  return set;
}

/// The ground's layers, each as coarse as a picture with texels of that width shows it.
class CoarseLayers : public MapReader {
 public:
  CoarseLayers(const World& world, float texelWidth) : world_(world) {
    for (const GroundLayer& layer : world.ground.layers) {
      if (layer.texture != kNoTexture)
        textures_[layer.texture] = shrunk(world.textures[layer.texture], layer.tileSize / texelWidth);
    }
  }

  [[nodiscard]] Maps maps(uint32_t layer, vec2 uv) const override { return mapsAt(textures_.at(layer), uv); }
  [[nodiscard]] GroundLayerLook groundLayer(uint32_t index) const override { return lookOfLayer(world_, index); }

 private:
  const World& world_;
  std::map<uint32_t, PackedTexture> textures_;
};

/// From above, with north at the top. Its outermost texels lie on the square's edges.
TextureSet pictureOfGround(const World& world, int size) {
  constexpr int kPlain = 4;
  const Ground& ground = world.ground;
  const float width = ground.size / static_cast<float>(size);
  const CoarseLayers layers(world, width);
  TextureSet set{{size, size}, {kPlain, kPlain, {128, 128, 255, 255}}, {kPlain, kPlain, {255, 255, 0, 0}}};
  visitMap(size, ground.size, [&](ivec2 at, vec2 place) {
    const GroundSite site = siteAt(ground, place);
    const Patch spot{{place.x, site.height, place.y}, {width, 0, 0}, {0, 0, width}, {0, 1, 0}};
    set.colour.at(at.x, at.y) = srgbBytes({wetted(groundMaps(layers, site, spot).maps, site, spot.place).albedo, 1});
  });
  return set;
}

Mesh tileWithoutSkirt(const Ground& ground, const GroundTile& tile, const vec3& middle, int pictureSize) {
  Mesh mesh = meshTile(ground, tile, 0);
  constexpr size_t kVertices = size_t{kTileCells + 1} * (kTileCells + 1);
  mesh.indices.resize(size_t{6} * kTileCells * kTileCells);
  mesh.positions.resize(kVertices);
  mesh.normals.resize(kVertices);
  mesh.uvs.resize(kVertices);
  const float span = static_cast<float>(pictureSize - 1) / static_cast<float>(pictureSize) / ground.size;
  for (size_t i = 0; i < kVertices; ++i) {
    const vec3 place = middle + mesh.positions[i];
    mesh.uvs[i] = vec2(place.x, -place.z) * span + 0.5F;
  }
  return mesh;
}

/// Gives each triangle corners of its own, and the texture along the axis that it most faces.
Mesh withProjectedUvs(const Mesh& mesh, float tileSize) {
  Mesh projected;
  for (size_t i = 0; i < mesh.indices.size(); i += 3) {
    const std::span corners(&mesh.indices[i], 3);
    const vec3 facing = glm::abs(mesh.normals[corners[0]] + mesh.normals[corners[1]] + mesh.normals[corners[2]]);
    for (const uint32_t corner : corners) {
      const vec3& p = mesh.positions[corner];
      const vec2 upright(facing.x > facing.z ? p.z : p.x, p.y);
      projected.indices.push_back(projected.positions.size());
      projected.positions.push_back(p);
      projected.normals.push_back(mesh.normals[corner]);
      projected.uvs.push_back((facing.y >= std::max(facing.x, facing.z) ? vec2(p.x, -p.z) : upright) / tileSize);
      projected.colours.push_back(mesh.colours.empty() ? vec3(1) : mesh.colours[corner]);
    }
  }
  return projected;
}

/// Moss becomes a stain on what faces up.
void stainWithMoss(Mesh& mesh, const World& world, const Material& material) {
  if (material.mossCover == 0 || material.texture == kNoTexture) return;
  const vec3 moss = lookOfLayer(world, kMossLayer).meanAlbedo / (world.textures[material.texture].meanAlbedo + 1e-3F);
  mesh.colours.resize(mesh.positions.size(), vec3(1));
  for (size_t i = 0; i < mesh.positions.size(); ++i) {
    const float welcome =
        0.55F * mesh.normals[i].y + 0.9F * valueNoise(mesh.positions[i] * 2.3F) + 1.1F * material.mossCover - 1.15F;
    mesh.colours[i] = glm::mix(mesh.colours[i], moss, glm::smoothstep(0.0F, 0.15F, welcome));
  }
}

/// Its vertices' colours are all that it has.
Mesh plainWater(Mesh mesh) {
  constexpr vec3 kDeep(0.02F, 0.04F, 0.035F);
  for (vec3& colour : mesh.colours) colour = glm::mix(kDeep, vec3(kFoamAlbedo), colour.x);
  mesh.uvs.clear();
  return mesh;
}

class Gatherer {
 public:
  Gatherer(const World& world, int textureSize) : world_(world), textureSize_(textureSize) {}

  void addGround(int pictureSize) {
    scenery.textures.push_back(pictureOfGround(world_, pictureSize));
    const auto material = static_cast<uint32_t>(scenery.materials.size());
    scenery.materials.push_back({.texture = static_cast<int>(scenery.textures.size()) - 1});
    for (const GroundTile& tile : world_.tiles) {
      const vec2 place = placeOf(tile.firstSample + kTileCells / 2, world_.ground.heights.width, world_.ground.size);
      const vec3 middle(place.x, 0, place.y);
      scenery.terrain.push_back({"Ground " + std::to_string(scenery.terrain.size()),
                                 {{tileWithoutSkirt(world_.ground, tile, middle, pictureSize), material}},
                                 {{.position = middle}}});
    }
  }

  void add(const Instance& instance) {
    const Model& model = world_.models[instance.model];
    if (model.kind != ModelKind::Prop && model.kind != ModelKind::Water) return;
    std::vector<Fixture>& fixtures = model.kind == ModelKind::Prop ? scenery.props : scenery.water;
    const auto [known, isNew] = fixtures_.try_emplace(instance.model, fixtures.size());
    if (isNew) {
      Fixture& fixture = fixtures.emplace_back(Fixture{model.name});
      for (const ModelPart& part : model.levels[0].parts) {
        if (!part.mesh.indices.empty()) fixture.parts.push_back(plainPart(part));
      }
    }
    fixtures[known->second].places.push_back(instance);
  }

  Scenery scenery;

 private:
  ModelPart plainPart(const ModelPart& part) {
    const Material& own = world_.materials[part.material];
    Mesh mesh = own.surface == Surface::Water ? plainWater(part.mesh)
                : own.projectedTile > 0       ? withProjectedUvs(part.mesh, own.projectedTile)
                                              : part.mesh;
    stainWithMoss(mesh, world_, own);
    Material material{.surface = own.surface, .tint = own.tint, .alphaCutoff = own.alphaCutoff};
    if (own.texture != kNoTexture) {
      const auto [known, isNew] = textures_.try_emplace(own.texture, scenery.textures.size());
      if (isNew)
        scenery.textures.push_back(unpacked(shrunk(world_.textures[own.texture], static_cast<float>(textureSize_))));
      material.texture = known->second;
    }
    const auto isSame = [&](const Material& other) {
      return other.surface == material.surface && other.texture == material.texture && other.tint == material.tint;
    };
    const size_t index = std::ranges::find_if(scenery.materials, isSame) - scenery.materials.begin();
    if (index == scenery.materials.size()) scenery.materials.push_back(material);
    return {std::move(mesh), static_cast<uint32_t>(index)};
  }

  const World& world_;
  int textureSize_;
  std::map<uint32_t, size_t> fixtures_;
  std::map<int, int> textures_;
};

}  // namespace

Scenery sceneryOf(const World& world, int groundSize, int textureSize) {
  Gatherer gatherer(world, textureSize);
  gatherer.addGround(groundSize);
  for (const Instance& instance : world.instances) gatherer.add(instance);
  return std::move(gatherer.scenery);
}

}  // namespace sylva
