#include "foliage/bake/clusters.h"

#include <algorithm>
#include <cmath>
#include <glm/matrix.hpp>

#include "core/noise.h"
#include "core/parallel.h"
#include "core/tangents.h"
#include "foliage/bake/atlas_cells.h"

namespace sylva::bake {
namespace {

constexpr int kPictures = kClusterCells * kClusterCells;

/// A stray leaf is cut off where that saves this many times its area.
constexpr float kLeafWorth = 8;
constexpr float kNormalRounding = 0.6F;

vec3 measuresOf(const Clump& clump, const ClumpCard& card) {
  return {glm::length(card.across), glm::length(card.up), clump.area};
}

/// The clumps that the atlas shows, each with a claim of the root of its leaf area, so that dense ones get their due.
std::vector<const Clump*> chooseSitters(std::span<const ClumpTier> tiers) {
  std::vector<const Clump*> sitters;
  for (size_t tier = 0; tier < tiers.size(); ++tier) {
    std::vector<const Clump*> sorted;
    for (const Clump& clump : tiers[tier].clumps) sorted.push_back(&clump);
    std::ranges::stable_sort(sorted, {}, &Clump::area);
    std::vector<float> reached;
    reached.reserve(sorted.size());
    float total = 0;
    for (const Clump* clump : sorted) reached.push_back(total += std::sqrt(clump->area));
    const size_t count = kPictures * (tier + 1) / tiers.size() - sitters.size();
    for (size_t i = 0; i < count; ++i) {
      const float place = total * (static_cast<float>(i) + 0.5F) / static_cast<float>(count);
      sitters.push_back(sorted[std::ranges::lower_bound(reached, place) - reached.begin()]);
    }
  }
  return sitters;
}

ClusterPicture paintClump(const Clump& clump, const ClumpCard& card, std::span<const DrawnPart> parts,
                          const AtlasCell& cell, Canvas& atlas) {
  const glm::mat3 duals = glm::transpose(glm::inverse(glm::mat3(card.across, card.up, card.depth)));
  View view{clump.centre, duals[0], duals[1], duals[2]};
  view.frame(parts);
  view.widen(cell.gutterShare());
  const vec3 measures = measuresOf(clump, card);
  const vec2 sample = (view.high - view.low) * vec2(measures) / static_cast<float>(cell.side * kCellSamples);
  const Raster raster(
      parts, view,
      {.size = ivec2(cell.side * kCellSamples), .metresPerPixel = std::sqrt(sample.x * sample.y), .countLayers = true});

  const vec3 right = glm::normalize(card.across);
  const vec3 front = glm::normalize(glm::cross(card.across, card.up));
  const vec3 up = glm::cross(front, right);
  const auto texelOf = [&](const SeenSurface& seen, const Hit& hit) {
    Texel texel = texelOnCard(seen, right, up, front);
    // Each further leaf halves the light that comes through, and leaves at the back see less sky.
    texel.translucency = std::ldexp(texel.translucency, 1 - std::max<int>(hit.layers, 1));
    texel.occlusion *= std::clamp(0.9F + 0.1F * hit.depth, 0.6F, 1.0F);
    return texel;
  };
  resolveCell(raster, cell, texelOf, atlas);

  // Outlines need no more than this.
  const int step = std::max(cell.side / 64, 1);
  Image<uint8_t> mask(cell.side / step, cell.side / step);
  for (int y = 0; y < cell.side; ++y) {
    for (int x = 0; x < cell.side; ++x) {
      if (atlas.at(cell.corner.x + x, cell.corner.y + y).coverage > 0) mask.at(x / step, y / step) = 1;
    }
  }
  return {measures, view.low, view.high, findOutlines(mask, kLeafWorth)};
}

/// The picture of the most similar clump, give or take a little for variety.
size_t choosePicture(const ClusterAtlas& atlas, const vec3& measures, uint32_t seed) {
  size_t chosen = 0;
  float least = std::numeric_limits<float>::max();
  for (size_t i = 0; i < atlas.pictures.size(); ++i) {
    const vec3& other = atlas.pictures[i].measures;
    const vec3 miss = (measures - other) / (measures + other);
    const float cost = glm::dot(miss, miss) + 0.02F * unitFloat(hash(seed, i));
    if (cost >= least) continue;
    least = cost;
    chosen = i;
  }
  return chosen;
}

}  // namespace

ClusterAtlas paintClusters(std::span<const ClumpTier> tiers, const ClumpModeller& modelOf, TreeSampler& sampler,
                           int size) {
  const std::vector<const Clump*> sitters = chooseSitters(tiers);
  std::vector<ModelLevel> models(kPictures);
  parallelFor(kPictures, [&](size_t i) { models[i] = modelOf(*sitters[i]); });
  std::vector<std::vector<DrawnPart>> parts(kPictures);
  for (int i = 0; i < kPictures; ++i) parts[i] = sampler.partsOf(models[i]);

  Canvas canvas(size, size);
  ClusterAtlas atlas{.pictures = std::vector<ClusterPicture>(kPictures)};
  parallelFor(kPictures, [&](int i) {
    atlas.pictures[i] = paintClump(*sitters[i], sitters[i]->cards[i % 2], parts[i], {i, kClusterCells, size}, canvas);
  });
  bleed(canvas);
  atlas.texture = encode(canvas, TextureKind::Sprig);
  return atlas;
}

Mesh meshClusters(std::span<const Clump> clumps, const Mesh& cards, const ClusterAtlas& atlas,
                  const ClusterStyle& style) {
  const vec3 radii = glm::max(style.crown.high - style.crown.low, 1e-3F) / 2.0F;
  Mesh mesh;
  Mesh quad{.positions = std::vector<vec3>(4), .normals = std::vector<vec3>(4)};
  for (const Clump& clump : clumps) {
    const size_t leader = size_t{4} * clump.members[0];
    quad.sway.assign(4, vec4(vec3(cards.sway[leader]), clump.occlusion));
    if (!cards.branchPivots.empty()) {
      quad.branchPivots.assign(4, cards.branchPivots[leader]);
      quad.twigPivots.assign(4, cards.twigPivots[leader]);
    }
    for (size_t side = 0; side < clump.cards.size(); ++side) {
      const ClumpCard& card = clump.cards[side];
      const size_t index = choosePicture(atlas, measuresOf(clump, card), leader + side);
      const ClusterPicture& picture = atlas.pictures[index];
      const vec3 across = card.across * style.scale;
      const vec3 up = card.up * style.scale;
      const vec3 front = unitNormal(glm::cross(across, up));
      const std::array<vec2, 4> places{
          {{picture.low.x, picture.high.y}, picture.low, {picture.high.x, picture.low.y}, picture.high}};
      for (size_t i = 0; i < 4; ++i) {
        quad.positions[i] = clump.centre + across * places[i].x + up * places[i].y;
        vec3 outward = unitNormal((quad.positions[i] - style.crown.centre()) / (radii * radii));
        // A normal behind its card would be turned round by whatever draws it.
        outward -= front * std::min(glm::dot(outward, front), 0.0F);
        quad.normals[i] = glm::normalize(glm::mix(front, outward, kNormalRounding));
      }
      const std::array<vec2, 4> uvs = cellUvs(static_cast<int>(index), kClusterCells);
      quad.uvs.assign(uvs.begin(), uvs.end());
      addCutCard(quad, 0, style.fineOutlines ? picture.outlines.fine : picture.outlines.coarse, false, mesh);
    }
  }
  return mesh;
}

}  // namespace sylva::bake
