#include "foliage/bake/production.h"

#include <algorithm>
#include <cmath>
#include <glm/matrix.hpp>
#include <numeric>

#include "core/parallel.h"
#include "foliage/bake/impostor.h"
#include "foliage/bake/look.h"

namespace sylva::bake {
namespace {

/// At full detail a leaf's tip is cut off only where that saves this many times its area.
constexpr float kTipWorth = 1000;

/// Saving two triangles is not worth a card more than this many times as large.
constexpr float kMostPlainArea = 1.25F;

/// The finest clumps are this many metres across, or this many cards if that is more.
constexpr float kClumpSide = 1.7F;
constexpr float kClumpCards = 2;
/// Each tier's are this much wider, while this many would fit along the tree.
constexpr float kTierStep = 1.4F;
constexpr float kLeastClumpsAlong = 4.5F;
constexpr size_t kMostTiers = 4;
/// A cluster card moves leaves about within their clump and keeps the crown's shape, so its error is not a distance
/// that any leaf has moved. It is set so that the finest clumps are this many errors wide, and doubles with each tier.
constexpr float kClumpErrors = 20;

/// The error of the level with plainer cards and bark, as a share of a card's size.
constexpr float kPlainCardError = 0.03F;
/// For trees without leaves: the errors of levels with plainer bark, as shares of the tree's size.
constexpr std::array<float, 3> kBareErrors{0.001F, 0.003F, 0.007F};

constexpr int kFitRounds = 4;
/// The cluster cards' own turns already spread the normals about as the sprigs' did, and twice the spread would glint.
constexpr vec2 kSteepness{0.3F, 1};

Outlines outlinesOf(const SampledTexture* sprig, float cutoff) {
  if (!sprig || cutoff <= 0) return findOutlines({1, 1, 1}, kTipWorth);
  const Canvas& canvas = sprig->levels[0];
  Image<uint8_t> mask(canvas.width, canvas.height);
  std::ranges::transform(canvas.pixels, mask.pixels.begin(),
                         [cutoff](const Texel& texel) { return texel.coverage > 0.1F * cutoff; });
  Outlines outlines = findOutlines(mask, kTipWorth);
  if (areaOf(outlines.coarse) > kMostPlainArea * areaOf(outlines.fine)) outlines.coarse = outlines.fine;
  return outlines;
}

/// The outermost branches that pass through a clump, without wind.
Mesh twigsIn(const Clump& clump, const Mesh& bark, float twigLevel) {
  const ClumpCard& card = clump.cards[0];
  const glm::mat3 toBall = glm::inverse(glm::mat3(card.across, card.up, card.depth));
  Mesh twigs;
  for (size_t i = 0; i < bark.indices.size(); i += 3) {
    const std::span corners(&bark.indices[i], 3);
    const auto isInside = [&](uint32_t corner) {
      return bark.sway[corner].y >= twigLevel && glm::length(toBall * (bark.positions[corner] - clump.centre)) < 2.3F;
    };
    if (!std::ranges::all_of(corners, isInside)) continue;
    for (const uint32_t corner : corners) {
      twigs.indices.push_back(twigs.positions.size());
      twigs.positions.push_back(bark.positions[corner]);
      twigs.normals.push_back(bark.normals[corner]);
      twigs.uvs.push_back(bark.uvs[corner]);
    }
  }
  return twigs;
}

/// One step towards the scale of cards that hides as much as is wanted. From above they hide the square of their level
/// scale, and from the side its product with their upright scale, less what overlaps.
vec3 nearerScale(const vec3& scale, const Coverage& found, const Coverage& wanted) {
  if (!(found.side > 0 && found.above > 0 && wanted.above > 0)) return scale;
  constexpr float kOverlap = 1.6F;
  const float level = std::pow(wanted.above / found.above, kOverlap / 2);
  const float upright = std::pow(wanted.side / found.side, kOverlap) / level;
  return glm::clamp(scale * vec3(level, upright, level), 0.65F, 1.5F);
}

}  // namespace

ProductionBake::ProductionBake(const TreeGenerator& generator, const TreeOptions& options, const TreeSurfaces& surfaces,
                               int textureSize)
    : generator_(generator),
      options_(options),
      surfaces_(surfaces),
      textureSize_(textureSize),
      full_(generator.mesh()),
      tree_{.trunk = generator.trunk()},
      materials_(dress(tree_, options, surfaces)) {
  for (size_t side = 0; side < outlines_.size(); ++side) {
    const Material& material = tree_.materials[materials_.leaves[side]];
    outlines_[side] = outlinesOf(sampler_.textureOf(material), material.alphaCutoff);
  }
  addCardLevel(0);
  findTiers();
}

void ProductionBake::findTiers() {
  for (const vec3& position : full_.leaves.positions) crown_.add(position);
  const SampledTexture* sprig = sampler_.textureOf(tree_.materials[materials_.leaves[0]]);
  const SprigShape shape = shapeOf(sprig ? sprig->levels[0] : Canvas(1, 1));
  const float widest = boxOf(tree_.model.levels[0]).longestSide() / kLeastClumpsAlong;
  float side = std::max(kClumpSide, kClumpCards * generator_.cardSize());
  while (side <= widest && tiers_.size() < kMostTiers) {
    tiers_.push_back({.side = side,
                      .error = std::ldexp((tiers_.empty() ? side : tiers_[0].side) / kClumpErrors,
                                          static_cast<int>(tiers_.size()))});
    side *= kTierStep;
  }
  parallelFor(tiers_.size(),
              [&](size_t i) { tiers_[i].clumps = findClumps(full_.leaves, shape, crown_.centre(), tiers_[i].side); });
  // A pair for each clump must be far fewer cards than there were.
  const size_t cards = full_.leaves.positions.size() / 4;
  std::erase_if(tiers_,
                [cards](const ClumpTier& tier) { return tier.clumps.empty() || 3 * tier.clumps.size() > cards; });
}

void ProductionBake::addCards(ModelLevel& level, std::span<const uint32_t> cards, bool fine) const {
  const bool oneSprig = materials_.leaves[0] == materials_.leaves[1];
  std::array<Mesh, 2> meshes;
  for (const uint32_t card : cards) {
    const size_t side = card % 2;
    addCutCard(full_.leaves, card, fine ? outlines_[side].fine : outlines_[side].coarse, oneSprig && side == 1,
               meshes[oneSprig ? 0 : side]);
  }
  for (size_t side = 0; side < meshes.size(); ++side) addPart(level, std::move(meshes[side]), materials_.leaves[side]);
}

void ProductionBake::addCardLevel(float error) {
  ModelLevel level{.error = error};
  addPart(level, error > 0 ? generator_.mesh({.leafStride = kFirstLeafOnly, .barkTolerance = error}).bark : full_.bark,
          materials_.bark);
  std::vector<uint32_t> cards(full_.leaves.positions.size() / 4);
  std::iota(cards.begin(), cards.end(), 0);
  addCards(level, cards, error == 0);
  addPart(level, full_.trellis, materials_.trellis);
  tree_.model.levels.push_back(std::move(level));
}

ClusterAtlas ProductionBake::paintAtlas() && {
  if (tiers_.empty()) return {};
  // The trunk is never a twig.
  float twigLevel = 0.01F;
  for (const vec4& sway : full_.bark.sway) twigLevel = std::max(twigLevel, sway.y);
  const auto modelOf = [&](const Clump& clump) {
    ModelLevel model;
    addPart(model, twigsIn(clump, full_.bark, twigLevel), materials_.bark);
    addCards(model, clump.members, true);
    return model;
  };
  ClusterAtlas atlas = paintClusters(tiers_, modelOf, sampler_, textureSize_);
  fitRelief(atlas);
  return atlas;
}

ModelLevel ProductionBake::clusterLevel(size_t tier, const ClusterAtlas& atlas, const vec3& scale) const {
  const float texel = tiers_[tier].side * kClusterCells / static_cast<float>(textureSize_);
  ModelLevel level{.error = std::max(tiers_[tier].error, kErrorPixels * texel)};
  // Branches thinner than the error go: the cards' pictures have twigs of their own.
  const MeshDetail bark{.leafStride = kFirstLeafOnly,
                        .barkTolerance = level.error,
                        .minBranchRadius = level.error / (2 * options_.scale)};
  addPart(level, generator_.mesh(bark).bark, materials_.bark);
  addPart(level, meshClusters(tiers_[tier].clumps, full_.leaves, atlas, {crown_, scale, tier == 0}),
          tree_.materials.size() - 1);
  addPart(level, full_.trellis, materials_.trellis);
  return level;
}

void ProductionBake::addClusterMaterial() {
  tree_.materials.push_back(
      {.surface = Surface::Leaf, .texture = static_cast<int>(tree_.textures.size() - 1), .atlasCells = kClusterCells});
}

void ProductionBake::fitRelief(ClusterAtlas& atlas) {
  tree_.textures.push_back(atlas.texture);
  addClusterMaterial();
  const ModelLevel level = clusterLevel(tiers_.size() / 2, atlas, vec3(1));
  const std::vector<DrawnPart> finest = sampler_.partsOf(tree_.model.levels[0]);
  const Viewpoint viewpoint(finest, boxOf(tree_.model.levels[0]), level.error);
  matchLightAndRelief(viewpoint, viewpoint.lookOf(finest).light, sampler_.partsOf(level), kSteepness,
                      tree_.materials.back(), atlas.texture.normal);
}

void ProductionBake::addClusterLevel(size_t tier, const ClusterAtlas& atlas) {
  addClusterMaterial();
  vec3 scale(1);
  ModelLevel level = clusterLevel(tier, atlas, scale);
  const std::vector<DrawnPart> finest = sampler_.partsOf(tree_.model.levels[0]);
  const Viewpoint viewpoint(finest, boxOf(tree_.model.levels[0]), level.error);
  const auto [wanted, wantedLight] = viewpoint.lookOf(finest);
  for (int round = 0; round < kFitRounds; ++round) {
    const Coverage found = viewpoint.coverageOf(sampler_.partsOf(level));
    if (std::abs(found.side / wanted.side - 1) < 0.01F && std::abs(found.above / wanted.above - 1) < 0.01F) break;
    scale = nearerScale(scale, found, wanted);
    level = clusterLevel(tier, atlas, scale);
  }
  matchLight(wantedLight, viewpoint.lookOf(sampler_.partsOf(level)).light, tree_.materials.back());
  tree_.model.levels.push_back(std::move(level));
}

TreeModel ProductionBake::finish(const ClusterAtlas* shared) && {
  const float size = boxOf(tree_.model.levels[0]).longestSide();
  addCardLevel(full_.leaves.indices.empty() ? kBareErrors[0] * size : kPlainCardError * generator_.cardSize());
  if (tiers_.empty()) {
    if (full_.leaves.indices.empty()) {
      for (const float share : std::span(kBareErrors).subspan(1)) addCardLevel(share * size);
    }
  } else {
    const bool borrowed = shared && !shared->pictures.empty();
    const ClusterAtlas own =
        borrowed ? ClusterAtlas{} : bakeClusterAtlas(generator_, options_, surfaces_, textureSize_);
    const ClusterAtlas& atlas = borrowed ? *shared : own;
    tree_.textures.push_back(atlas.texture);
    for (size_t tier = 0; tier < tiers_.size(); ++tier) addClusterLevel(tier, atlas);
  }
  addImpostor(tree_, textureSize_, sampler_);
  return std::move(tree_);
}

}  // namespace sylva::bake
