#include "reference/develop.h"

#include <gtest/gtest.h>

#include "core/colour.h"

namespace sylva::reference {
namespace {

TEST(LocalExposure, EvensOutSunAndShadeKeepsTheirDetailAndDrawsNoHalo) {
  // Each half has stripes half a stop apart, about 5.2 stops under middle grey on the left and 2 over on the right.
  Image<vec3> radiance(448, 288);
  for (int i = 0; i < 448 * 288; ++i) {
    const float stops = (i % 448 < 224 ? -5.2F : 2) + (i / 448 % 3 == 0 ? 0.33F : -0.17F);
    radiance.pixels[i] = vec3(0.18F * std::exp2(stops) / shading::kDaylightExposure);
  }
  const Image<Rgba8> picture =
      develop(radiance, {.localShade = 0.5F, .localHighlights = 0.5F, .tonemapper = Tonemapper::Linear}, {}, {}, 0);
  const auto stopsAt = [&](int x, int y) { return std::log2(srgbToLinear(picture.at(x, y).g / 255.0F) / 0.18F); };
  EXPECT_NEAR(stopsAt(40, 145), -5.37F + 2, 0.1F);
  EXPECT_NEAR(stopsAt(400, 145), 1.83F - 1, 0.1F);
  for (const int x : {40, 400}) EXPECT_NEAR(stopsAt(x, 144) - stopsAt(x, 145), 0.5F, 0.06F);
  EXPECT_NEAR(stopsAt(223, 145), stopsAt(40, 145), 0.05F);
  EXPECT_NEAR(stopsAt(224, 145), stopsAt(400, 145), 0.05F);
}

}  // namespace
}  // namespace sylva::reference
