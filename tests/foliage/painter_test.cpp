#include "foliage/painter.h"

#include <gtest/gtest.h>
#include <tbb/global_control.h>

#include <algorithm>
#include <array>
#include <map>
#include <numeric>

#include "core/error.h"
#include "foliage/bark.h"
#include "foliage/cover.h"
#include "foliage/flatten.h"
#include "foliage/patterns.h"
#include "foliage/sprig.h"

namespace sylva {
namespace {

Canvas painted(TextureKind kind, std::string_view name, int size) {
  return decode(paintTexture({kind, std::string(name)}, size), kind);
}

std::string refusal(const TextureName& name, int size) {
  try {
    paintTexture(name, size);
  } catch (const Error& error) {
    return error.what();
  }
  return "";
}

void addSquare(Mesh& mesh, vec3 corner, float side, const vec3& colour) {
  for (int i = 0; i < 4; ++i) addVertex(mesh, corner + side * vec3(i & 1, i >> 1, 0), {0, 0, 1}, colour);
  joinGrid(mesh, 2, 2);
}

struct Species {
  std::string_view name;
  Sprig (*grow)(const SprigOrder&);
  /// Of a leaf, a leaflet or a needle, in metres.
  float leafLength;
};

constexpr std::array<Species, 8> kSpecies{{{"oak", growOakSprig, 0.1F},
                                           {"ash", growAshSprig, 0.07F},
                                           {"aspen", growAspenSprig, 0.055F},
                                           {"birch", growBirchSprig, 0.052F},
                                           {"beech", growBeechSprig, 0.075F},
                                           {"pine", growPineSprig, 0.055F},
                                           {"spruce", growSpruceSprig, 0.019F},
                                           {"fir", growFirSprig, 0.023F}}};

/// From each run of vertices with a V of 0 to the next with a V of 1: once for a needle, and for each half of a leaf.
std::vector<float> leafLengths(const Mesh& leaves) {
  std::vector<float> lengths;
  vec3 base(0);
  for (size_t i = 0; i < leaves.uvs.size(); ++i) {
    if (leaves.uvs[i].y == 0) base = leaves.positions[i];
    if (leaves.uvs[i].y == 1 && leaves.uvs[i - 1].y < 1) lengths.push_back(glm::distance(base, leaves.positions[i]));
  }
  return lengths;
}

}  // namespace

TEST(Painter, RefusesUnknownNamesAndOddSizes) {
  EXPECT_EQ(refusal({TextureKind::Bark, "birsh"}, 64),
            "there is no bark texture named \"birsh\": did you mean \"birch\"?");
  EXPECT_NE(refusal({TextureKind::Ground, "oak"}, 64).find("litter"), std::string::npos);
  for (const int size : {-64, 0, 16, 100, 8192}) {
    EXPECT_NE(refusal({TextureKind::Bark, "oak"}, size).find("power of two from 32 to 4096"), std::string::npos)
        << size;
  }
}

TEST(Painter, KnowsEveryEzTreeName) {
  EXPECT_EQ(sprigOfEzTree("aspen"), (TextureName{TextureKind::Sprig, "aspen_autumn"}));
  EXPECT_EQ(barkOfEzTree("Bark002"), (TextureName{TextureKind::Bark, "birch"}));
  EXPECT_FALSE(sprigOfEzTree("birch"));
  EXPECT_FALSE(barkOfEzTree("Bark005"));
  const auto expectPaintable = [](const std::optional<TextureName>& name) {
    if (!name) FAIL();
    EXPECT_NO_THROW(checkTexture(*name, 64)) << name->name;
  };
  for (const char* leaves : {"ash", "aspen", "oak", "pine"}) expectPaintable(sprigOfEzTree(leaves));
  for (const char* bark : {"oak", "birch", "pine", "willow"}) expectPaintable(barkOfEzTree(bark));
  for (const int set : {1, 2, 3, 4, 6, 7, 8, 12, 13, 14, 15})
    expectPaintable(barkOfEzTree(fmt::format("Bark{:03}", set)));
}

TEST(Painter, PaintsTheSameBytesOnOneThreadAsOnAll) {
  for (const TextureName& name : {TextureName{TextureKind::Bark, "oak"},
                                  {TextureKind::Sprig, "ash"},
                                  {TextureKind::Sprig, "fir", 1, 1},
                                  {TextureKind::Ground, "soil"}}) {
    const TextureSet first = paintTexture(name, 64);
    const tbb::global_control oneThread(tbb::global_control::max_allowed_parallelism, 1);
    const TextureSet second = paintTexture(name, 64);
    EXPECT_TRUE(first.colour.pixels == second.colour.pixels && first.normal.pixels == second.normal.pixels &&
                first.orm.pixels == second.orm.pixels)
        << name.name;
  }
}

TEST(Canvas, NormalsFaceDownhillWithGreenUpThePicture) {
  // On a tile 2 m wide, this rises at 45 degrees towards +U and towards +V.
  const Canvas slope = paintTile(8, 2, [](vec2 uv) { return Texel{.height = 2 * (uv.x + uv.y)}; });
  EXPECT_GT(slope.at(4, 3).height, slope.at(4, 4).height);
  EXPECT_EQ(encode(slope, TextureKind::Bark).normal.at(4, 4), Rgba8(54, 54, 201, 255));
}

TEST(Canvas, OccludesAPitButNotThePlainAroundIt) {
  Canvas canvas(32, 32);
  canvas.at(8, 8).height = -1;
  canvas.at(24, 24).height = -0.001F;
  occlude(canvas, 1, 0.1F);
  EXPECT_LT(canvas.at(8, 8).occlusion, 0.01F);
  EXPECT_GT(canvas.at(24, 24).occlusion, 0.96F);
  EXPECT_EQ(canvas.at(9, 8).occlusion, 1);
}

TEST(Flatten, WrapsRoundATileAndKeepsTheHighestSurface) {
  Mesh mesh;
  addSquare(mesh, {0.75F, 0.75F, 2}, 0.5F, {1, 0, 0});
  addSquare(mesh, {0, 0, 1}, 0.5F, {0, 1, 0});
  const std::array layers{Layer{&mesh}};
  Canvas tile(8, 8, {.coverage = 0});
  Canvas card = tile;
  flatten(tile, layers, {.tiles = true});
  flatten(card, layers, {});
  EXPECT_FLOAT_EQ(meanOf(tile).coverage, 7.0F / 16);
  EXPECT_FLOAT_EQ(meanOf(card).coverage, 5.0F / 16);
  EXPECT_NEAR(tile.at(0, 7).albedo.r, 1, 1e-5);
  EXPECT_NEAR(card.at(0, 7).albedo.g, 1, 1e-5);
}

TEST(Flatten, LetsLessLightThroughMoreSheetsAndNoneThroughWood) {
  Mesh leaves;
  Mesh wood;
  addSquare(leaves, {0.01F, 0, 2}, 1, {0, 1, 0});
  addSquare(leaves, {0.02F, 0, 1}, 0.48F, {0, 1, 0});
  addSquare(wood, {0.51F, 0, 3}, 0.5F, {1, 0, 0});
  const std::array layers{Layer{&wood}, Layer{.mesh = &leaves, .translucency = 1}};
  Canvas card(8, 8, {.coverage = 0});
  flatten(card, layers, {});
  EXPECT_FLOAT_EQ(card.at(1, 1).translucency, 1);
  EXPECT_FLOAT_EQ(card.at(1, 5).translucency, 0.62F);
  EXPECT_EQ(card.at(5, 5).translucency, 0);
}

TEST(Sprigs, BareOnesCoverEzTreesShareOfTheCardInNaturalColours) {
  const std::map<std::string_view, float> ezTree{
      {"ash", 0.16F}, {"aspen", 0.15F}, {"aspen_autumn", 0.15F}, {"oak", 0.26F}, {"pine", 0.23F}};
  for (const std::string_view name : textureNames(TextureKind::Sprig)) {
    SCOPED_TRACE(name);
    const Canvas card = painted(TextureKind::Sprig, name, 128);
    const Texel mean = meanOf(card);
    if (ezTree.contains(name)) {
      EXPECT_NEAR(mean.coverage, ezTree.at(name), 0.015);
    } else {
      EXPECT_NEAR(mean.coverage, 0.285, 0.065);
    }
    const vec3 wanted = name == "aspen_autumn" ? vec3(0.5F, 0.32F, 0.04F) : vec3(0.06F, 0.1F, 0.028F);
    for (int channel = 0; channel < 3; ++channel) EXPECT_NEAR(mean.albedo[channel] / wanted[channel], 1, 0.4);
    EXPECT_GT(mean.translucency, 0.3F);
    const bool needles = name == "pine" || name == "spruce" || name == "fir";
    EXPECT_NEAR(mean.roughness, needles ? 0.76 : 0.65, 0.05);

    // The stem is wood, at the bottom centre.
    EXPECT_GT(card.at(63, 127).coverage + card.at(64, 127).coverage, 0.7F);
    EXPECT_EQ(card.at(64, 127).translucency, 0);
    // No dark fringe waits under the clear texels.
    for (const Texel& texel : card.pixels) ASSERT_GT(texel.albedo.g, 0.01F);
  }
}

TEST(Sprigs, CardSizesAreHalfAnOctaveApart) {
  EXPECT_EQ(nearestCardSize(0.01F), 0.25F);
  EXPECT_EQ(nearestCardSize(1.18F), 1);
  EXPECT_EQ(nearestCardSize(1.2F), 1.414F);
  EXPECT_EQ(nearestCardSize(50), 4);
  EXPECT_EQ(refusal({TextureKind::Sprig, "oak", 1.1F}, 64),
            "no sprig is painted for a card of 1.1 m: use the nearest, 1 m");
  EXPECT_EQ(refusal({TextureKind::Sprig, "oak", 1, 2}, 64), "a sprig has no variant 2: use 0 to 1");
}

TEST(Sprigs, EverySizeAndVariantFitsItsCardAndCoversAlike) {
  constexpr int kSize = 64;
  for (const Species& species : kSpecies) {
    for (int rung = 0; rung <= 8; ++rung) {
      const float width = nearestCardSize(kMinCardSize * std::exp2(rung / 2.0F));
      SCOPED_TRACE(fmt::format("{} at {} m", species.name, width));
      std::array<Canvas, kSprigVariants> cards;
      for (int variant = 0; variant < kSprigVariants; ++variant) {
        const Sprig sprig = species.grow({width, variant, kSize});
        const auto outside = [&](const vec3& at) { return !(std::abs(at.x) < width / 2 && at.y < width); };
        EXPECT_EQ(std::ranges::count_if(sprig.leaves.positions, outside), 0);
        EXPECT_EQ(std::ranges::count_if(sprig.wood.positions, outside), 0);
        cards[variant] = bakeSprig(sprig, kSize);
        EXPECT_NEAR(meanOf(cards[variant]).coverage, 0.285, 0.065) << variant;
      }
      float unlike = 0;
      for (int i = 0; i < kSize * kSize; ++i) {
        unlike += std::abs(cards[0].pixels[i].coverage - cards[1].pixels[i].coverage);
      }
      EXPECT_GT(unlike / (kSize * kSize), 0.1F);
    }
  }
}

TEST(Sprigs, LeavesKeepTheirSizeInMetresAndGrowInNumberWithTheArea) {
  for (const Species& species : kSpecies) {
    SCOPED_TRACE(species.name);
    // At one grain, so that as many needles are merged on each card.
    const std::vector<float> small = leafLengths(species.grow({0.707F, 0, 128}).leaves);
    const std::vector<float> large = leafLengths(species.grow({2.828F, 0, 512}).leaves);
    for (const auto& lengths : {small, large}) {
      const float mean = std::accumulate(lengths.begin(), lengths.end(), 0.0F) / lengths.size();
      EXPECT_NEAR(mean / species.leafLength, 1, 0.1);
    }
    EXPECT_NEAR(static_cast<float>(large.size()) / small.size(), 16, 4.5);
  }
}

TEST(Sprigs, HaveTheSameLeavesAtEveryResolutionWithUnitNormals) {
  const Sprig coarse = growBeechSprig({1, 0, 64});
  const Sprig fine = growBeechSprig({1, 0, 2048});
  EXPECT_GT(fine.leaves.triangleCount(), 10 * coarse.leaves.triangleCount());
  EXPECT_EQ(leafLengths(coarse.leaves), leafLengths(fine.leaves));
  for (const vec3& normal : fine.leaves.normals) ASSERT_NEAR(glm::length(normal), 1, 1e-3);
}

TEST(Bark, IsContinuousAcrossBothEdges) {
  constexpr float kHair = 2e-6F;
  constexpr int kPoints = 500;
  for (const auto bark : {oakBark, ashBark, pineBark, spruceBark, aspenBark, birchBark, beechBark, firBark}) {
    int jumps = 0;
    const auto compare = [&](vec2 a, vec2 b) {
      jumps +=
          std::abs(bark(a).albedo.g - bark(b).albedo.g) > 0.002F || std::abs(bark(a).height - bark(b).height) > 1e-4F;
    };
    for (int i = 0; i < kPoints; ++i) {
      const float along = (i + 0.5F) / kPoints;
      compare({kHair, along}, {1 - kHair, along});
      compare({along, kHair}, {along, 1 - kHair});
    }
    // A few pairs straddle the edge of a flake.
    EXPECT_LT(jumps, kPoints / 25);
  }
}

TEST(Patterns, MarksHaveTheirShareOfTheCellsAndTheirSize) {
  // Half of 1600 cells have an ellipse. Its scale is even from 0.4 to 1, so its square is 0.52 on average.
  constexpr int kPoints = 400;
  int inside = 0;
  for (int i = 0; i < kPoints * kPoints; ++i) {
    const vec2 uv = (vec2(ivec2(i % kPoints, i / kPoints)) + 0.5F) / static_cast<float>(kPoints);
    inside += glm::length(markAt(uv, {40, 40}, 0.5F, {0.01F, 0.005F}, 1)) < 1;
  }
  EXPECT_NEAR(static_cast<float>(inside) / (kPoints * kPoints), 800 * kPi * 0.01 * 0.005 * 0.52, 0.005);
}

TEST(Bark, IsDarkExceptOnBirchAndAspen) {
  for (const std::string_view name : textureNames(TextureKind::Bark)) {
    const float wanted = name == "birch" ? 0.48F : name == "aspen" ? 0.3F : 0.14F;
    EXPECT_NEAR(meanOf(painted(TextureKind::Bark, name, 64)).albedo.g, wanted, 0.06) << name;
  }
}

TEST(Ground, HasNoSeamAndUsesTheWholeRangeOfHeight) {
  constexpr int kSize = 256;
  for (const std::string_view name : textureNames(TextureKind::Ground)) {
    const Canvas tile = painted(TextureKind::Ground, name, kSize);
    std::array<float, kSize> stepAfter{};
    for (int line = 0; line < kSize; ++line) {
      const int next = (line + 1) % kSize;
      for (int i = 0; i < kSize; ++i) {
        stepAfter[line] += std::abs(tile.at(line, i).height - tile.at(next, i).height) +
                           std::abs(tile.at(i, line).height - tile.at(i, next).height);
      }
    }
    EXPECT_LT(stepAfter.back(), *std::max_element(stepAfter.begin(), stepAfter.end() - 1)) << name;
    const auto [lowest, highest] = std::ranges::minmax(tile.pixels, {}, &Texel::height);
    EXPECT_EQ(highest.height - lowest.height, 1) << name;
  }
}

TEST(Ground, TurfHasTheMeadowsColour) {
  const vec3 turf = meanOf(painted(TextureKind::Ground, "grass", 64)).albedo;
  vec3 meadow(0);
  for (const uint32_t seed : {5, 6, 7, 8}) meadow += meanColour(growCover(CoverKind::Grass, seed).front().mesh) / 4.0F;
  for (int channel = 0; channel < 3; ++channel) EXPECT_NEAR(turf[channel] / meadow[channel], 1, 0.08);
}

}  // namespace sylva
