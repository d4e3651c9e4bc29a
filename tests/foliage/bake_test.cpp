#include <gtest/gtest.h>
#include <tbb/task_arena.h>

#include <algorithm>
#include <cmath>

#include "foliage/bake/bake_tree.h"
#include "foliage/bake/impostor.h"
#include "foliage/bake/look.h"
#include "foliage/impostor_views.h"
#include "foliage/painter.h"
#include "foliage/sprig_places.h"
#include "tree/presets.h"

namespace sylva::bake {
namespace {

/// A mask of the points of the unit square, V up, that pass a test.
Image<uint8_t> maskOf(bool (*inside)(vec2)) {
  Image<uint8_t> mask(64, 64);
  for (int i = 0; i < 64 * 64; ++i) mask.pixels[i] = inside((vec2(ivec2(i % 64, 63 - i / 64)) + 0.5F) / 64.0F);
  return mask;
}

/// An opaque ball of radius 2 round (0, 3, 0).
TreeModel ball() {
  constexpr uint32_t kSteps = 24;
  Mesh mesh;
  for (uint32_t row = 0; row <= kSteps; ++row) {
    for (uint32_t column = 0; column <= kSteps; ++column) {
      const float down = kPi * row / kSteps;
      const float round = 2 * kPi * column / kSteps;
      mesh.normals.emplace_back(std::sin(down) * std::sin(round), std::cos(down), std::sin(down) * std::cos(round));
      mesh.positions.push_back(vec3(0, 3, 0) + 2.0F * mesh.normals.back());
      if (row == kSteps || column == kSteps) continue;
      const uint32_t a = row * (kSteps + 1) + column;
      mesh.indices.insert(mesh.indices.end(), {a, a + kSteps + 1, a + kSteps + 2, a, a + kSteps + 2, a + 1});
    }
  }
  return {.model = {.levels = {{{{mesh, 0}}}}}, .materials = {{.tint = {0.5F, 0.2F, 0}}}};
}

struct Grown {
  explicit Grown(TreeOptions treeOptions) : options(std::move(treeOptions)) {
    Warnings warnings;
    generator.grow(options, "test", warnings);
  }

  [[nodiscard]] TreeModel bake(const BakeOptions& bakeOptions = {.textureSize = 64}) const {
    static const TextureSet kBark = paintTexture({TextureKind::Bark, "oak"}, 64);
    static const TextureSet kSprig = paintTexture({TextureKind::Sprig, "oak"}, 64);
    return bakeTree(generator, options, {&kBark, {&kSprig}}, bakeOptions);
  }

  TreeOptions options;
  TreeGenerator generator;
};

TreeOptions production(std::string_view preset) {
  TreeOptions options = presetOptions(preset);
  options.production = true;
  return options;
}

const TreeModel& oak() {
  static const TreeModel kOak = Grown(production("Oak Medium")).bake({.textureSize = 256});
  return kOak;
}

float areaOf(const Mesh& mesh) {
  float area = 0;
  for (size_t i = 0; i < mesh.indices.size(); i += 3) {
    const vec3& a = mesh.positions[mesh.indices[i]];
    area += glm::length(glm::cross(mesh.positions[mesh.indices[i + 1]] - a, mesh.positions[mesh.indices[i + 2]] - a));
  }
  return area / 2;
}

void expectSound(const TreeModel& tree) {
  ASSERT_LE(tree.model.levels.size(), kMaxLevels);
  EXPECT_TRUE(std::ranges::is_sorted(tree.model.levels, {}, &ModelLevel::error));
  for (const ModelLevel& level : tree.model.levels) {
    for (const auto& [mesh, material] : level.parts) {
      ASSERT_LT(material, tree.materials.size());
      EXPECT_LT(tree.materials[material].texture, std::ssize(tree.textures));
      EXPECT_TRUE(std::isfinite(glm::length(tree.materials[material].tint)));
      EXPECT_LT(std::ranges::max(mesh.indices), mesh.positions.size());
      EXPECT_TRUE(std::isfinite(areaOf(mesh)));
      for (const size_t size :
           {mesh.normals.size(), mesh.sway.size(), mesh.branchPivots.size(), mesh.twigPivots.size()}) {
        EXPECT_EQ(size, mesh.positions.size());
      }
    }
  }
}

TEST(SprigPlaces, AreReadFromCardsOfAnyOutline) {
  // A card 2 m wide whose stalk is at (1, 5, 0). It grows along +X and faces up, and is cut to a diamond.
  Mesh cards;
  cards.uvs = {{0.5F, 0.1F}, {0.9F, 0.5F}, {0.5F, 1}, {0.2F, 0.6F}};
  for (const vec2 uv : cards.uvs) cards.positions.emplace_back(1 + 2 * uv.y, 5, 2 * uv.x - 1);
  cards.indices = {0, 1, 2, 0, 2, 3};
  const std::vector<SprigPlace> places = sprigPlacesOf(cards);
  ASSERT_EQ(places.size(), 1);
  EXPECT_NEAR(places[0].width, 2, 1e-5F);
  EXPECT_LT(glm::distance(places[0].middle(), vec3(2, 5, 0)), 1e-5F);
  EXPECT_LT(glm::distance(rotate(places[0].rotation, {0, 0, 1}), vec3(0, 1, 0)), 1e-5F);
}

}  // namespace

TEST(Outline, HugsShapesWhoseBestOutlineIsKnown) {
  const Outlines diamond =
      findOutlines(maskOf([](vec2 p) { return std::abs(p.x - 0.5F) + std::abs(p.y - 0.5F) < 0.45F; }), 1000);
  EXPECT_NEAR(bake::areaOf(diamond.coarse), 2 * 0.45 * 0.45, 0.02);
  EXPECT_EQ(diamond.fine.size(), 4);

  const Outlines disc = findOutlines(maskOf([](vec2 p) { return glm::distance(p, vec2(0.5F)) < 0.4F; }), 1000);
  EXPECT_NEAR(bake::areaOf(disc.coarse), 0.8 * 0.8, 0.03);
  // The texels' corners reach half a texel beyond the circle.
  EXPECT_NEAR(bake::areaOf(disc.fine), 2 * std::sqrt(3.0) * 0.408 * 0.408, 0.03);

  const Outlines top = findOutlines(maskOf([](vec2 p) { return p.y > 0.75F; }), 1000);
  for (const vec2& corner : top.coarse) EXPECT_GE(corner.y, 0.75F);
  EXPECT_NEAR(bake::areaOf(top.coarse), 0.25, 0.001);
}

TEST(Raster, ABallCoversItsDisc) {
  const TreeModel tree = ball();
  const std::vector<DrawnPart> parts = TreeSampler(tree).partsOf(tree.model.levels[0]);
  View view = viewFrom(glm::normalize(vec3(1, 2, 3)), {0, 3, 0});
  view.frame(parts);
  const Raster raster(parts, view, {.size = {101, 101}});
  EXPECT_NEAR(raster.coveredArea(), 4 * kPi, 0.15);
  EXPECT_NEAR(raster.hits().at(50, 50).depth, 2, 0.03);
  EXPECT_GT(glm::dot(raster.surfaceAt(raster.hits().at(50, 50)).point.normal, view.back), 0.999);
}

TEST(Look, TheFittedMaterialGivesTheWantedLight) {
  const Lightings found{{{vec3(0.1F), vec3(0.3F), vec3(1), vec3(0.1F)},
                         {vec3(0), vec3(0.2F), vec3(0.2F), vec3(1)},
                         {vec3(0), vec3(0), vec3(1), vec3(0.5F)},
                         {vec3(0.02F), vec3(0.05F), vec3(0.2F), vec3(0.2F)}}};
  const vec3 tint(0.8F, 1.1F, 0.9F);
  const vec4 shares(0.7F, 1.2F, 0.9F, 1);
  Lightings wanted{};
  for (size_t i = 0; i < found.size(); ++i) {
    wanted[i].bark = found[i].bark;
    wanted[i].add({{}, found[i].coat, found[i].reflected * tint, found[i].transmitted * tint * 0.6F},
                  shares[static_cast<int>(i)]);
  }
  Material material;
  matchLight(wanted, found, material);
  // Several materials give this light, so it is the light that is checked.
  for (int i = 0; i < 4; ++i) {
    const vec3 body = (found[i].reflected + found[i].transmitted * material.translucency) * material.tint;
    const vec3 light = found[i].bark + (found[i].coat + body) * vec4(material.sunShares, 1)[i];
    EXPECT_LT(glm::distance(light, wanted[i].total()), 0.04F * glm::length(wanted[i].total())) << i;
  }
}

TEST(Impostor, EachViewIsItsOwnNearest) {
  for (uint32_t view = 0; view < shading::kImpostorViews; ++view) {
    const shading::ImpostorBlend blend = shading::impostorBlend(shading::impostorDirection(view));
    float weight = 0;
    for (int i = 0; i < 3; ++i) weight += blend.views[i] == view ? blend.weights[i] : 0;
    EXPECT_NEAR(weight, 1, 1e-3) << view;
  }
}

TEST(Impostor, OfABallHasItsOutlineColourNormalsAndDepth) {
  constexpr int kCell = 32;
  TreeModel tree = ball();
  addImpostor(tree, 8 * kCell);
  ASSERT_EQ(tree.model.levels.size(), 2);
  const TextureSet& atlas = tree.textures.at(0);
  const Mesh& quads = tree.model.levels[1].parts.at(0).mesh;
  constexpr float kTexel = 4.0F / (kCell - 2);
  EXPECT_NEAR(tree.model.levels[1].error, 2 * kTexel, 0.005);
  for (int view = 0; view < 64; ++view) {
    const vec3* corners = &quads.positions.at(4 * view);
    const vec3 front = glm::normalize(glm::cross(corners[1] - corners[0], corners[2] - corners[0]));
    EXPECT_GT(glm::dot(front, shading::impostorDirection(view)), 0.9999) << view;
    const ivec2 first(vec2(quads.uvs[4 * view].x, 1 - quads.uvs[4 * view].y) * (8.0F * kCell));
    ASSERT_EQ(first, ivec2(view % 8, view / 8) * kCell);
    float area = 0;
    for (int i = 0; i < kCell * kCell; ++i) {
      const ivec2 at(i % kCell, i / kCell);
      const Rgba8 colour = atlas.colour.at(first.x + at.x, first.y + at.y);
      area += colour.a / 255.0F * kTexel * kTexel;
      ASSERT_EQ(colour,
                Rgba8(188, 124, 0, std::min(at.x, at.y) == 0 || std::max(at.x, at.y) == kCell - 1 ? 0 : colour.a));
    }
    EXPECT_NEAR(area, 4 * kPi, 0.25) << view;
    // 7.5 texels right of the middle and 4.5 above it. The fit to the light may steepen the normal a little.
    const vec2 offset = vec2(7.5F, 4.5F) * kTexel;
    const vec3 onBall(offset, std::sqrt(4 - glm::dot(offset, offset)));
    EXPECT_LT(glm::distance(vec3(atlas.normal.at(first.x + 23, first.y + 11)) / 127.5F - 1.0F, onBall / 2.0F), 0.12);
    EXPECT_NEAR((atlas.depth.at(first.x + 23, first.y + 11) / 255.0F - 0.5F) * tree.materials.back().depthRange,
                onBall.z, 0.07);
  }
}

TEST(Bake, BareAndLowPolyTreesKeepTheGeneratorsLevels) {
  Grown grown(presetOptions("Ash Small"));
  const std::vector<TreeLevel> levels = grown.generator.meshLevels(kEzTreeDetails);
  const TreeModel bare = grown.bake();
  expectSound(bare);
  ASSERT_EQ(bare.model.levels.size(), 3);
  for (size_t i = 0; i < 3; ++i) {
    EXPECT_EQ(bare.model.levels[i].parts.at(0).mesh.uvs, levels[i].bark.uvs);
    EXPECT_EQ(bare.model.levels[i].parts.at(1).mesh.positions, levels[i].leaves.positions);
  }
  EXPECT_EQ(grown.bake({.bareLevels = BareLevels::Forest}).model.levels.size(), grown.generator.forestDetails().size());

  grown.options.style = TreeStyle::LowPoly;
  const TreeModel lowPoly = grown.bake();
  expectSound(lowPoly);
  EXPECT_TRUE(lowPoly.textures.empty());
  EXPECT_EQ(lowPoly.model.levels.at(2).parts.at(1).mesh.positions, grown.generator.lowPolyLevels()[2].leaves.positions);
}

TEST(Bake, TightCardsShowAllThatSquareOnesDoInLessArea) {
  Mesh square = Grown(production("Oak Medium")).generator.mesh().leaves;
  // A lone sprig is mirrored on every second card.
  for (size_t i = 0; i < square.uvs.size(); ++i)
    square.uvs[i].x = i / 4 % 2 == 0 ? square.uvs[i].x : 1 - square.uvs[i].x;
  const auto& [tight, material] = oak().model.levels[0].parts.at(1);
  EXPECT_LE(tight.triangleCount(), 2 * square.triangleCount());
  EXPECT_LT(areaOf(tight), 0.9 * areaOf(square));
  EXPECT_TRUE(std::ranges::all_of(tight.sway, [](const vec4& sway) { return sway.y >= 0.75F && sway.y <= 1; }));

  TreeSampler sampler(oak());
  const auto covered = [&, material = material](const Mesh& cards) {
    const ModelLevel level{{{cards, material}}};
    View view = viewFrom({0, 0, 1}, vec3(0));
    const std::vector<DrawnPart> parts = sampler.partsOf(level);
    view.frame(parts);
    return Raster(parts, view, {.size = {300, 300}}).coveredArea();
  };
  EXPECT_NEAR(covered(tight) / covered(square), 1, 0.01);
}

TEST(Bake, ClusterCardsAreFewAndLargeAndKeepToTheirCellsAndBranches) {
  expectSound(oak());
  const std::vector<ModelLevel>& levels = oak().model.levels;
  ASSERT_GE(levels.size(), 5);
  const Mesh& finest = levels[0].parts.at(1).mesh;
  for (size_t level = 2; level + 1 < levels.size(); ++level) {
    const Mesh& cards = levels[level].parts.at(1).mesh;
    EXPECT_LT(cards.triangleCount(), levels[level - 1].parts[1].mesh.triangleCount() * 0.7);
    EXPECT_LT(areaOf(cards), 0.6 * areaOf(finest));
    for (size_t i = 0; i < cards.indices.size(); i += 3) {
      const auto uvOf = [&](size_t corner) { return cards.uvs[cards.indices[i + corner]] * float{kClusterCells}; };
      const vec2 middle = glm::floor((uvOf(0) + uvOf(1) + uvOf(2)) / 3.0F) + 0.5F;
      for (size_t corner = 0; corner < 3; ++corner) {
        const vec2 offset = glm::abs(uvOf(corner) - middle);
        ASSERT_LE(std::max(offset.x, offset.y), 0.5001F);
      }
    }
    for (size_t i = 0; i < cards.positions.size(); i += 16) {
      bool onANearTwig = false;
      for (size_t j = 0; j < finest.positions.size() && !onANearTwig; ++j) {
        onANearTwig = finest.twigPivots[j] == cards.twigPivots[i] && finest.branchPivots[j] == cards.branchPivots[i] &&
                      glm::distance(finest.positions[j], cards.positions[i]) < 5;
      }
      ASSERT_TRUE(onANearTwig) << level << " " << i;
    }
  }
}

TEST(Bake, TheClusterAtlasHasLeafNormalsThicknessAndNoFringe) {
  const TextureSet& atlas = oak().textures.at(2);
  std::array<int, 4> counts{};
  auto& [covered, tilted, thin, thick] = counts;
  for (size_t i = 0; i < atlas.colour.pixels.size(); ++i) {
    ASSERT_GT(atlas.colour.pixels[i].g, 20) << i;
    ASSERT_GT(atlas.normal.pixels[i].b, 128) << i;
    if (atlas.colour.pixels[i].a < 128) continue;
    ++covered;
    tilted += atlas.normal.pixels[i].b < 240;
    thin += atlas.orm.pixels[i].a > 200;
    thick += atlas.orm.pixels[i].a < 100;
  }
  EXPECT_GT(covered, std::ssize(atlas.colour.pixels) / 5);
  for (const int count : {tilted, thin, thick}) EXPECT_GT(count, covered / 20);
}

TEST(Bake, EveryLevelHidesAsMuchAsTheFinestFromViewsItWasNotFittedTo) {
  TreeSampler sampler(oak());
  const std::vector<DrawnPart> finest = sampler.partsOf(oak().model.levels[0]);
  for (const ModelLevel& level : std::span(oak().model.levels).subspan(1)) {
    const std::vector<DrawnPart> parts = sampler.partsOf(level);
    for (const float rise : {0.0F, 0.7F, 5.0F}) {
      vec2 areas(0);
      for (const float bearing : {1.0F, 3.0F, 5.1F}) {
        View view = viewFrom(glm::normalize(vec3(std::sin(bearing), rise, std::cos(bearing))), vec3(0));
        view.frame(finest);
        view.widen(0.1F);
        const RasterOptions options{.size = {100, 100}, .metresPerPixel = level.error / kErrorPixels, .asCamera = true};
        areas += vec2(Raster(parts, view, options).coveredArea(), Raster(finest, view, options).coveredArea());
      }
      EXPECT_NEAR(areas.x / areas.y, 1, 0.08) << level.error << " " << rise;
    }
    const Viewpoint viewpoint(finest, boxOf(oak().model.levels[0]), level.error);
    const Lightings wanted = viewpoint.lookOf(finest).light;
    const Lightings found = viewpoint.lookOf(parts).light;
    for (size_t i = 0; i < wanted.size(); ++i) {
      const auto colourOf = [i](const Lightings& light) {
        return light[kSkyLight].total() + (i == kSkyLight ? vec3(0) : light[i].total());
      };
      // The aim of 8 % is for atlases four times as wide as these.
      EXPECT_LT(glm::distance(colourOf(found), colourOf(wanted)), 0.1 * glm::length(colourOf(wanted)))
          << level.error << " " << i;
    }
  }
}

TEST(Bake, IsTheSameOnOneCoreAndSeedsShareAnAtlas) {
  const Grown grown(production("Pine Medium"));
  const TreeModel tree = grown.bake();
  TreeModel alone;
  tbb::task_arena(1).execute([&] { alone = grown.bake(); });
  ASSERT_EQ(alone.textures.size(), 4);
  for (size_t i = 0; i < tree.textures.size(); ++i) {
    EXPECT_TRUE(alone.textures[i].colour.pixels == tree.textures[i].colour.pixels) << i;
  }
  for (size_t i = 0; i < tree.materials.size(); ++i) EXPECT_EQ(alone.materials.at(i).tint, tree.materials[i].tint);
  EXPECT_TRUE(alone.model.levels[2].parts.at(1).mesh.positions == tree.model.levels[2].parts.at(1).mesh.positions);

  const ClusterAtlas atlas =
      bakeClusterAtlas(grown.generator, grown.options, {&tree.textures[0], {&tree.textures[1]}}, 64);
  TreeOptions sibling = grown.options;
  ++sibling.seed;
  const TreeModel other = Grown(sibling).bake({.textureSize = 64, .clusters = &atlas});
  EXPECT_TRUE(other.textures.at(2).colour.pixels == tree.textures[2].colour.pixels);
  EXPECT_FALSE(other.textures.at(3).colour.pixels == tree.textures[3].colour.pixels);
}

TEST(Bake, OddTreesGetSoundLevelsAndAnImpostor) {
  using Change = void (*)(TreeOptions&);
  const std::array<Change, 8> changes{
      [](TreeOptions& o) { o.leaves.count = 0; },     [](TreeOptions& o) { o.leaves.size = 0; },
      [](TreeOptions& o) { o.leaves.alphaTest = 0; }, [](TreeOptions& o) { o.leaves.alphaTest = 1; },
      [](TreeOptions& o) { o.branch.levels = 0; },    [](TreeOptions& o) { o.leaves.billboard = "single"; },
      [](TreeOptions& o) { o.scale = 0.001; },        [](TreeOptions& o) { o.scale = 100; }};
  for (size_t i = 0; i < changes.size(); ++i) {
    SCOPED_TRACE(i);
    TreeOptions options = production("Aspen Medium");
    changes[i](options);
    const Grown grown(options);
    const TreeModel tree =
        i == 5 ? bakeTree(grown.generator, options, {}, {.textureSize = 32}) : grown.bake({.textureSize = 32});
    expectSound(tree);
    EXPECT_EQ(tree.materials[tree.model.levels.back().parts.at(0).material].surface, Surface::Impostor);
  }
}

}  // namespace sylva::bake
