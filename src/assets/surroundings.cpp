#include "assets/surroundings.h"

#include <algorithm>
#include <map>

#include "assets/cache.h"
#include "assets/files.h"
#include "assets/own_images.h"
#include "assets/textures.h"
#include "core/parallel.h"
#include "core/triangle_tree.h"
#include "foliage/pack.h"
#include "foliage/painter.h"
#include "foliage/props/levels.h"
#include "foliage/props/props.h"
#include "formats/gltf_prop.h"
#include "formats/paths.h"
#include "formats/picture.h"

namespace sylva {
namespace {

PackedTexture loadScan(const std::string& folder, int size, Warnings& warnings) {
  const OwnImages images(folder, warnings);
  return cached(keyOf(std::string("scan ") + kBakersHash, images.key(), size),
                [&] { return packTexture(images.scan(size), TextureKind::Ground); });
}

/// Wherever a user's model has its origin, it is set down on the middle of its underside.
void standOnOrigin(Model& model) {
  Extent box;
  for (const ModelPart& part : model.levels[0].parts) {
    for (const vec3& position : part.mesh.positions) box.add(position);
  }
  for (ModelPart& part : model.levels[0].parts) {
    for (vec3& position : part.mesh.positions) position -= vec3(box.centre().x, box.low.y, box.centre().z);
  }
}

PropModel readProp(const std::string& path, int size, Warnings& warnings) {
  const auto readBeside = [&](const std::string& relative) {
    return readFile(pathBeside(path, relative), kMaxImageBytes);
  };
  PropModel prop = readPropGltf(readFile(path, kMaxImageBytes), path, size, readBeside, warnings);
  standOnOrigin(prop.model);
  addCoarserLevels(prop.model);
  return prop;
}

std::vector<PropModel> loadModels(const Scene& scene, size_t rule, int size, Warnings& warnings) {
  const std::string& name = scene.props[rule].model;
  if (namesFile(name)) return {readProp(name, size, warnings)};
  const auto* kind = std::ranges::find(kPropNames, name);
  if (kind == kPropNames.end()) {
    throw Error("{}: props.{}.model is \"{:.60}\", which is no file; {}", scene.source, rule, name,
                suggestName(name, kPropNames));
  }
  std::vector<PropModel> models(std::min(kPropVariants, scene.scatter.maxVariants));
  parallelFor(models.size(), [&](size_t i) {
    models[i] = cached(keyOf(std::string("prop ") + kBakersHash, name, i),
                       [&] { return makeProp(static_cast<PropKind>(kind - kPropNames.begin()), i + 1); });
  });
  return models;
}

/// Gives each texture its place in a list, and fills the list in parallel.
class TextureOrders {
 public:
  explicit TextureOrders(int size) : size_(size) {}

  int add(std::function<PackedTexture()> make) {
    makers_.push_back(std::move(make));
    return static_cast<int>(makers_.size()) - 1;
  }

  int add(const TextureName& name) {
    const auto [known, isNew] = painted_.try_emplace({name.kind, name.name}, 0);
    return isNew ? known->second = add([this, name] { return loadPacked(name, size_); }) : known->second;
  }

  void takeFrom(PropModel& prop) {
    std::vector<int> places;
    for (const TextureName& name : std::exchange(prop.painted, {})) places.push_back(add(name));
    for (TextureSet& set : std::exchange(prop.textures, {})) {
      Material wearer;
      for (const Material& material : prop.materials) {
        if (std::cmp_equal(material.texture, places.size()) && material.surface == Surface::Leaf) wearer = material;
      }
      places.push_back(add([set = std::move(set), wearer] { return packTexture(set, wearer); }));
    }
    for (Material& material : prop.materials) {
      if (material.texture != kNoTexture) material.texture = places[material.texture];
    }
  }

  [[nodiscard]] std::vector<PackedTexture> fill() const {
    std::vector<PackedTexture> textures(makers_.size());
    parallelFor(textures.size(), [&](size_t i) { textures[i] = makers_[i](); });
    return textures;
  }

 private:
  int size_;
  std::vector<std::function<PackedTexture()>> makers_;
  std::map<std::pair<TextureKind, std::string>, int> painted_;
};

}  // namespace

Surroundings loadSurroundings(const Scene& scene, int textureSize, Warnings& warnings, const Progress& progress) {
  if (progress) progress(scene.props.empty() ? "Laying the ground" : "Laying the ground and the props");
  TextureOrders orders(textureSize);
  for (size_t i = 0; i < kGroundLayerNames.size(); ++i) {
    const std::string& scan = scene.terrain.layers[i].scan;
    if (scan.empty()) {
      orders.add(groundIn(scene.season, kGroundLayerNames[i]));
    } else {
      orders.add([texture = loadScan(scan, textureSize, warnings)] { return texture; });
    }
  }
  PropStock props;
  for (size_t i = 0; i < scene.props.size(); ++i) {
    for (PropModel& model : props.rules.emplace_back(loadModels(scene, i, textureSize, warnings)))
      orders.takeFrom(model);
  }
  for (const Bridge& bridge : scene.bridges) {
    const auto seed = static_cast<uint32_t>(props.bridges.size() + 1);
    orders.takeFrom(props.bridges.emplace_back(makeBridge(glm::distance(bridge.from, bridge.to), bridge.radius, seed)));
  }
  return {std::move(props), orders.fill()};
}

}  // namespace sylva
