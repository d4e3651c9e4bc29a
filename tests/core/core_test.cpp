#include <gtest/gtest.h>

#include <array>

#include "core/colour.h"
#include "core/error.h"
#include "core/noise.h"

namespace sylva {

TEST(Names, SuggestsTheNearestOrListsThemAll) {
  constexpr std::array<std::string_view, 2> kKnown{"Oak Medium", "Oak Small"};
  EXPECT_EQ(suggestName("oak medum", kKnown), "did you mean \"Oak Medium\"?");
  EXPECT_EQ(nearestName("brich", std::array<std::string_view, 2>{"beech", "birch"}), "birch");
  EXPECT_EQ(suggestName("Baobab", kKnown), "use one of Oak Medium, Oak Small");
}

TEST(Colour, EveryByteSurvivesLinearLight) {
  EXPECT_NEAR(linearFromHex(0xff8000).g, 0.21586, 1e-5);
  for (int byte = 0; byte < 256; ++byte) EXPECT_EQ(toByte(linearToSrgb(srgbToLinear(byte / 255.0F))), byte);
}

TEST(Noise, RepeatsAtItsPeriodAndOnlyThere) {
  const vec2 p(0.375F, -1.75F);
  EXPECT_EQ(fractalNoise(p, 3, 7, {4, 8}), fractalNoise(p + vec2(4, -8), 3, 7, {4, 8}));
  EXPECT_NE(fractalNoise(p, 3, 7), fractalNoise(p + vec2(4, -8), 3, 7));
}

}  // namespace sylva
