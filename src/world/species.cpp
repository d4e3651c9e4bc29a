#include "world/species.h"

#include <algorithm>
#include <cmath>

#include "core/colour.h"
#include "core/parallel.h"
#include "foliage/painter.h"
#include "tree/generator.h"
#include "world/build.h"

namespace sylva {
namespace {

struct TreeMaterials {
  uint32_t bark = 0;
  uint32_t leaves = 0;
  uint32_t trellis = 0;
  Litter litter = Litter::Leaves;
};

/// One model to grow.
struct Seedling {
  size_t species;
  double seed;
  std::string source;
  TreeMaterials materials;
  Warnings warnings;
  TreeShape shape;
};

TextureName textureOf(TextureKind kind, const Species& species, std::string_view source, Warnings& warnings) {
  const bool bark = kind == TextureKind::Bark;
  if (const std::string& chosen = bark ? species.bark : species.sprig; !chosen.empty()) return {kind, chosen};
  const std::string& type = bark ? species.options.bark.type : species.options.leaves.type;
  if (const auto name = bark ? barkOfEzTree(type) : sprigOfEzTree(type)) return *name;
  warnings.push_back(fmt::format("{}: {}.type \"{}\" is not one of Ez Tree's, so it is drawn as oak", source,
                                 bark ? "bark" : "leaves", type));
  return {kind, "oak"};
}

TreeMaterials addMaterials(const Species& species, std::string_view source, World& world, Warnings& warnings) {
  const TreeOptions& options = species.options;
  const auto add = [&world](const Material& material) {
    world.materials.push_back(material);
    return static_cast<uint32_t>(world.materials.size() - 1);
  };
  Material bark{.tint = linearFromHex(options.bark.tint), .flatShading = options.bark.flatShading};
  if (options.bark.textured) {
    bark.texture = textureIndex(world, textureOf(TextureKind::Bark, species, source, warnings));
  }
  const TextureName sprig = textureOf(TextureKind::Sprig, species, source, warnings);
  const bool conifer = sprig.name == "pine" || sprig.name == "spruce" || sprig.name == "fir";
  return {
      .bark = add(bark),
      .leaves = add({.surface = Surface::Leaf,
                     .texture = textureIndex(world, sprig),
                     .tint = linearFromHex(options.leaves.tint),
                     .alphaCutoff = static_cast<float>(std::clamp(options.leaves.alphaTest, 0.0, 1.0))}),
      .trellis = options.trellis.enabled ? add({.tint = linearFromHex(options.trellis.color)}) : 0,
      .litter = species.litter != Litter::Auto ? species.litter
                : conifer                      ? Litter::Needles
                                               : Litter::Leaves,
  };
}

double topOf(const Skeleton& skeleton) {
  double top = 0;
  for (const Ring& ring : skeleton.rings) top = std::max(top, ring.centre.y);
  for (const Leaf& leaf : skeleton.leaves) {
    top = std::max(top, leaf.point.y + rotate(leaf.rotation, {0, leaf.size, 0}).y);
  }
  return top;
}

TreeShape measureTree(const Mesh& bark, const Mesh& leaves) {
  TreeShape shape;
  for (const vec3& p : bark.positions) shape.height = std::max(shape.height, p.y);
  for (const vec3& p : leaves.positions) shape.height = std::max(shape.height, p.y);
  shape.crownBase = shape.height;
  if (leaves.positions.empty()) return shape;

  glm::dvec3 sums(0);
  for (const vec3& p : leaves.positions) {
    sums += glm::dvec3(p.x, p.z, p.x * p.x + p.z * p.z);
    shape.crownBase = std::min(shape.crownBase, p.y);
  }
  for (const vec3& p : leaves.positions) {
    if (p.y < shape.crownBase + 3) shape.skirtRadius = std::max(shape.skirtRadius, glm::length(vec2(p.x, p.z)));
  }
  const vec3 means(sums / static_cast<double>(leaves.positions.size()));
  shape.crownCentre = vec2(means);
  // The radius of the evenly filled disc that has the same spread.
  shape.crownRadius = std::sqrt(2 * std::max(means.z - glm::dot(shape.crownCentre, shape.crownCentre), 0.0F));
  return shape;
}

Model growModel(const Species& species, Seedling& seedling) {
  TreeOptions options = species.options;
  options.seed = seedling.seed;
  TreeGenerator generator;
  generator.grow(options, seedling.source, seedling.warnings);
  if (const double top = topOf(generator.skeleton()); species.height > 0 && top > 0) {
    options.scale = species.height / top;
    Warnings repeated;
    generator.grow(options, seedling.source, repeated);
  }
  std::vector<TreeLevel> levels = generator.meshLevels(generator.forestDetails());
  seedling.shape = measureTree(levels[0].bark, levels[0].leaves);
  seedling.shape.trunkRadius = generator.trunk().radius;
  seedling.shape.litter = seedling.materials.litter;

  Model model{fmt::format("{} {}", species.name, seedling.seed), ModelKind::Tree};
  for (TreeLevel& level : levels) {
    if (options.barkUv == BarkUv::EzTree && options.bark.textureScale.y != 0) {
      for (vec2& uv : level.bark.uvs) uv.y /= static_cast<float>(options.bark.textureScale.y);
    }
    ModelLevel& added = model.levels.emplace_back();
    added.error = level.error;
    const auto addPart = [&added](Mesh& mesh, uint32_t material) {
      if (!mesh.indices.empty()) added.parts.push_back({std::move(mesh), material});
    };
    addPart(level.bark, seedling.materials.bark);
    addPart(level.leaves, seedling.materials.leaves);
    addPart(level.trellis, seedling.materials.trellis);
  }
  return model;
}

}  // namespace

int textureIndex(World& world, const TextureName& name) {
  const size_t index = std::ranges::find(world.textureNames, name) - world.textureNames.begin();
  if (index == world.textureNames.size()) world.textureNames.push_back(name);
  return static_cast<int>(index);
}

std::vector<GrownSpecies> growSpecies(const Scene& scene, World& world, Warnings& warnings) {
  std::vector<GrownSpecies> grown;
  std::vector<Seedling> seedlings;
  for (size_t i = 0; i < scene.species.size(); ++i) {
    const Species& species = scene.species[i];
    const std::string source =
        species.name == scene.source ? scene.source : fmt::format("{}: species.{}.options", scene.source, i);
    const TreeMaterials materials = addMaterials(species, source, world, warnings);
    std::vector<double> seeds = species.seeds.empty() ? std::vector{species.options.seed} : species.seeds;
    seeds.resize(std::min<size_t>(seeds.size(), scene.scatter.maxVariants));
    for (const double seed : seeds) seedlings.push_back({i, seed, source, materials});
    grown.push_back({species.name, species.tint});
  }
  if (seedlings.size() > kMaxTreeModels) {
    throw Error("{}: species have {} seeds in all, and the limit is {}; remove some, or lower scatter.max_variants",
                scene.source, seedlings.size(), kMaxTreeModels);
  }

  const size_t firstModel = world.models.size();
  world.models.resize(firstModel + seedlings.size());
  parallelFor(seedlings.size(), [&](size_t i) {
    world.models[firstModel + i] = growModel(scene.species[seedlings[i].species], seedlings[i]);
    seedlings[i].shape.model = firstModel + i;
  });
  for (const Seedling& seedling : seedlings) {
    grown[seedling.species].variants.push_back(seedling.shape);
    for (const std::string& warning : seedling.warnings) {
      if (std::ranges::find(warnings, warning) == warnings.end()) warnings.push_back(warning);
    }
  }
  return grown;
}

SpeciesMix::SpeciesMix(const std::vector<Share>& shares, const std::vector<GrownSpecies>& species) {
  for (const Share& share : shares) {
    shares_.emplace_back(&*std::ranges::find(species, share.species, &GrownSpecies::name), share.weight);
  }
  if (!shares.empty()) return;
  for (const GrownSpecies& each : species) shares_.emplace_back(&each, 1);
}

const GrownSpecies& SpeciesMix::pick(vec2 place, uint32_t seed, Random& random) const {
  constexpr float kGathering = 8;
  const GrownSpecies* picked = shares_[0].first;
  float total = 0;
  for (size_t i = 0; i < shares_.size(); ++i) {
    const float vigour = gradientNoise(place + 0.31F * static_cast<float>(i), hash(seed, i));
    const float weight = shares_[i].second * std::exp2(kGathering * vigour);
    total += weight;
    if (random.unit() * total < weight) picked = shares_[i].first;
  }
  return *picked;
}

}  // namespace sylva
