#include "world/species.h"

#include <algorithm>
#include <cmath>

#include "foliage/painter.h"
#include "tree/generator.h"

namespace sylva {
namespace {

/// How far up a trunk the ground reaches, in metres.
constexpr float kTrunkBlend = 0.2F;

Litter litterOf(const Species& species) {
  if (species.litter != Litter::Auto) return species.litter;
  return species.options.bearsNeedles() ? Litter::Needles : Litter::Leaves;
}

double topOf(const Skeleton& skeleton) {
  double top = 0;
  for (const Ring& ring : skeleton.rings) top = std::max(top, ring.centre.y);
  for (const Leaf& leaf : skeleton.leaves) {
    top = std::max(top, leaf.point.y + rotate(leaf.rotation, {0, leaf.size, 0}).y);
  }
  return top;
}

TreeShape measureTree(const TreeModel& tree) {
  TreeShape shape{.trunkRadius = tree.trunk.radius, .trunkHeight = tree.trunk.height};
  std::vector<vec3> leaves;
  for (const ModelPart& part : tree.model.levels[0].parts) {
    const Mesh& mesh = part.mesh;
    if (mesh.sway.empty()) continue;
    for (const vec3& p : mesh.positions) shape.height = std::max(shape.height, p.y);
    // LowPoly's blobs are as opaque as bark, but sway as foliage.
    const bool foliage = tree.materials[part.material].surface != Surface::Bark || mesh.sway[0].y == 1;
    if (foliage) leaves.insert(leaves.end(), mesh.positions.begin(), mesh.positions.end());
  }
  shape.crownBase = shape.height;
  if (leaves.empty()) return shape;

  glm::dvec3 sums(0);
  for (const vec3& p : leaves) {
    sums += glm::dvec3(p.x, p.z, p.x * p.x + p.z * p.z);
    shape.crownBase = std::min(shape.crownBase, p.y);
  }
  for (const vec3& p : leaves) {
    if (p.y < shape.crownBase + 3) shape.skirtRadius = std::max(shape.skirtRadius, glm::length(vec2(p.x, p.z)));
  }
  const vec3 means(sums / static_cast<double>(leaves.size()));
  shape.crownCentre = vec2(means);
  // The radius of the evenly filled disc that has the same spread.
  shape.crownRadius = std::sqrt(2 * std::max(means.z - glm::dot(shape.crownCentre, shape.crownCentre), 0.0F));
  return shape;
}

void scaleTree(TreeModel& tree, float factor) {
  tree.trunk = {tree.trunk.radius * factor, tree.trunk.height * factor};
  for (Material& material : tree.materials) material.depthRange *= factor;
  for (ModelLevel& level : tree.model.levels) {
    level.error *= factor;
    for (ModelPart& part : level.parts) {
      for (vec3& position : part.mesh.positions) position *= factor;
      for (std::vector<vec4>* pivots : {&part.mesh.branchPivots, &part.mesh.twigPivots}) {
        for (vec4& pivot : *pivots) pivot *= vec4(vec3(factor), pivot.w < kRigid ? std::sqrt(factor) : 1);
      }
    }
  }
}

}  // namespace

float scaleToHeight(TreeModel& tree, float height) {
  const float own = measureTree(tree).height;
  if (height <= 0 || own <= 0) return 1;
  scaleTree(tree, height / own);
  return height / own;
}

std::string sourceOfSpecies(const Scene& scene, size_t species) {
  const bool portrait = scene.species[species].name == scene.source;
  return portrait ? scene.source : fmt::format("{}: species.{}.options", scene.source, species);
}

std::vector<TreeOptions> optionsOfSeeds(const Scene& scene, size_t species, Warnings& warnings) {
  const Species& kind = scene.species[species];
  const std::string source = sourceOfSpecies(scene, species);
  std::vector seeds(std::clamp<size_t>(kind.seeds.size(), 1, scene.scatter.maxVariants), kind.options);
  TreeGenerator generator;
  for (size_t i = 0; i < seeds.size(); ++i) {
    if (!kind.seeds.empty()) seeds[i].seed = kind.seeds[i];
    generator.grow(seeds[i], source, warnings);
    if (const double top = topOf(generator.skeleton()); kind.height > 0 && top > 0) seeds[i].scale = kind.height / top;
  }
  return seeds;
}

TextureName paintedName(TextureKind kind, const TreeOptions& options, std::string_view source, Warnings& warnings) {
  const bool bark = kind == TextureKind::Bark;
  if (const std::string& chosen = bark ? options.textures.bark : options.textures.sprig; !chosen.empty()) {
    const auto known = textureNames(kind);
    if (std::ranges::find(known, chosen) != known.end()) return {kind, chosen};
    throw Error("{}: sylva.{} is \"{:.60}\", which has no picture; {}", source, bark ? "bark" : "sprig", chosen,
                suggestName(chosen, known));
  }
  // Forks of Ez Tree have types of their own.
  const std::string& type = bark ? options.bark.type : options.leaves.type;
  if (const auto name = bark ? barkOfEzTree(type) : sprigOfEzTree(type)) return *name;
  warnings.push_back(fmt::format("{}: {}.type \"{:.60}\" is not one of Ez Tree's, so it is painted as oak", source,
                                 bark ? "bark" : "leaves", type));
  return {kind, "oak"};
}

std::vector<GrownSpecies> addSpecies(const Scene& scene, TreeStock stock, World& world) {
  std::vector<GrownSpecies> grown;
  for (const Species& species : scene.species) {
    std::vector<TreeShape> variants;
    for (TreeModel& tree : stock.at(grown.size())) {
      if (species.stored) scaleToHeight(tree, species.height);
      TreeShape& shape = variants.emplace_back(measureTree(tree));
      shape.litter = litterOf(species);
      for (Material& material : tree.materials) {
        if (material.surface == Surface::Bark && !material.flatShading) material.groundBlend = kTrunkBlend;
      }
      tree.model.name = fmt::format("{} {}", species.name, variants.size() - 1);
      shape.model = addModel(world, std::move(tree.model), tree.materials);
    }
    grown.push_back({species.name, species.tint, std::move(variants)});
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
