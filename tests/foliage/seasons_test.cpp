#include <gtest/gtest.h>

#include "foliage/cover.h"
#include "foliage/painter.h"
#include "foliage/sprig.h"
#include "tree/presets.h"
#include "tree/specimens.h"

namespace sylva {
namespace {

Sprig sprigIn(Season season, const char* species) {
  return growSprig({TextureKind::Sprig, species, 0.707F, 0, season}, 0.015F);
}

float rednessOf(const Mesh& mesh) { return meanColour(mesh).r / meanColour(mesh).g; }

TEST(Seasons, BroadLeavesFlushTurnAndFallFromTheSameTwigs) {
  for (const char* species : {"oak", "ash", "aspen", "birch", "beech"}) {
    const auto in = [&](Season season) { return sprigIn(season, species); };
    const Sprig summer = in(Season::Summer);
    EXPECT_GT(meanColour(in(Season::Spring).leaves).g, 1.3F * meanColour(summer.leaves).g) << species;
    EXPECT_LT(rednessOf(summer.leaves), 0.7F) << species;
    EXPECT_GT(rednessOf(in(Season::Autumn).leaves), 0.9F) << species;
    EXPECT_LT(in(Season::LateAutumn).leaves.triangleCount(), 0.6 * summer.leaves.triangleCount()) << species;
    EXPECT_EQ(in(Season::Winter).leaves.triangleCount(), 0) << species;
    EXPECT_TRUE(in(Season::Winter).wood.positions == summer.wood.positions) << species;
  }
  EXPECT_GT(rednessOf(sprigIn(Season::Autumn, "beech").leaves),
            1.3F * rednessOf(sprigIn(Season::Autumn, "ash").leaves));
}

TEST(Seasons, ConifersKeepTheirNeedles) {
  for (const char* species : {"pine", "spruce", "fir"}) {
    const Sprig winter = sprigIn(Season::Winter, species);
    EXPECT_TRUE(winter.leaves.positions == sprigIn(Season::Summer, species).leaves.positions);
    EXPECT_LT(rednessOf(winter.leaves), 0.7F);
  }
}

TEST(Seasons, LowPolyTreesLoseTheirBlobsUnlessTheyHaveNeedles) {
  const auto blobsOf = [](const char* preset, Season season) {
    TreeOptions options = presetOptions(preset);
    options.season = season;
    return grown(options).lowPolyLevels()[0].leaves;
  };
  EXPECT_GT(rednessOf(blobsOf("Beech Small", Season::Autumn)), 2);
  EXPECT_EQ(blobsOf("Beech Small", Season::Winter).triangleCount(), 0);
  EXPECT_GT(blobsOf("Pine Forest", Season::Winter).triangleCount(), 0);
}

TEST(Seasons, TheFloorFollows) {
  const auto plant = [](CoverKind kind, Season season) { return rednessOf(growCover(kind, 1, season)[0].mesh); };
  EXPECT_LT(plant(CoverKind::Fern, Season::Summer), 0.7F);
  EXPECT_GT(plant(CoverKind::Fern, Season::Winter), 1.5F);
  EXPECT_GT(plant(CoverKind::Grass, Season::Winter), 1.3F * plant(CoverKind::Grass, Season::Summer));
  const auto litterRed = [](Season season) {
    double sum = 0;
    const TextureSet litter = paintTexture(groundIn(season, "litter"), 64);
    for (const Rgba8 texel : litter.colour.pixels) sum += texel.r;
    return sum;
  };
  EXPECT_GT(litterRed(Season::Autumn), 1.2 * litterRed(Season::Summer));
  EXPECT_EQ(groundIn(Season::Winter, "rock"), groundIn(Season::Summer, "rock"));
}

}  // namespace
}  // namespace sylva
