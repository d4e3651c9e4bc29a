#include "gpu/graph.h"

#include <bit>

#include "shaders.h"
#include "support/errors.h"
#include "support/validated_device.h"

namespace sylva::gpu {
namespace {

using Graph = test::ValidatedDevice;

constexpr TextureInfo kRow{VK_FORMAT_R32_SFLOAT, {7, 1}, Writer::Compute, Sampling::Nearest};

Dispatch accumulate(const Bindings& bindings, float factor) {
  return {embedded::accumulate_comp, bindings, {7, 1, 1}, {std::bit_cast<uint32_t>(factor)}};
}

TEST(Reflection, FindsWhatAShaderReadsAndWrites) {
  std::vector<Parameter> parameters;
  EXPECT_EQ(reflect(embedded::accumulate_comp, parameters).groupSize, uvec3(4, 1, 1));
  std::map<std::string, bool> written;
  for (const Parameter& parameter : parameters) written[parameter.name] = parameter.written;
  EXPECT_EQ(written, (std::map<std::string, bool>{{"addend", false}, {"before", false}, {"now", true}}));
}

TEST_F(Graph, PassesSeeEarlierPassesAndLastFramesHistory) {
  FrameGraph graph(*device);
  const Buffer& addend = graph.input("addend", sizeof(float));
  const History sum = graph.history("sum", kRow);
  const Texture& result = graph.texture("now", kRow);
  graph.add("sum", accumulate({addend, sum.previous("before"), sum.current("now")}, 10));
  graph.add("double", accumulate({addend, sum.current("before"), result}, 2));
  for (const float digit : {1.0F, 2.0F, 3.0F}) graph.run(std::as_bytes(std::span(&digit, 1)));
  graph.finish();
  EXPECT_EQ(result.download<float>().pixels, std::vector<float>(7, 123 * 2 + 3));
  EXPECT_EQ(graph.times().back().name, "double");
}

TEST_F(Graph, AParameterWithNothingBoundIsRefused) {
  FrameGraph graph(*device);
  EXPECT_THROW(graph.add("sum", accumulate({graph.texture("now", kRow)}, 1)), std::logic_error);
}

TEST_F(Graph, EachLayerOfAnArrayGetsItsOwnTexels) {
  Texture array(*device, "array", {VK_FORMAT_R32_SFLOAT, {2, 1}, Writer::Upload, Sampling::Nearest, Shape::Array, 3});
  for (uint32_t i = 0; i < 3; ++i) array.upload(std::vector{2.0F * i + 1, 2.0F * i + 2}, i);
  EXPECT_EQ(array.download<float>(2).pixels, (std::vector<float>{5, 6}));
}

TEST_F(Graph, ValidationReportsAMissingBarrier) {
  const Buffer buffer(*device, "raced", 16);
  device->runNow([&](VkCommandBuffer commands) {
    vkCmdFillBuffer(commands, buffer.handle(), 0, 16, 1);
    vkCmdFillBuffer(commands, buffer.handle(), 0, 16, 2);
  });
  const std::vector<std::string> messages = device->takeValidationMessages();
  ASSERT_EQ(messages.size(), 1);
  EXPECT_TRUE(test::mentions(messages[0], {"SYNC-HAZARD-WRITE"}));
}

TEST_F(Graph, WhatTheDeviceLacksIsRefusedByName) {
  reopenAsMoltenVk();
  const TextureInfo deep{VK_FORMAT_R8_UNORM, {1, 1}, Writer::Upload, Sampling::Nearest, Shape::Array, 2049};
  EXPECT_TRUE(test::failsWith([&] { Texture(*device, "stack", deep); }, {"stack needs 2049", "maxImageArrayLayers"}));
  // No device can filter whole numbers.
  const TextureInfo whole{VK_FORMAT_R32_UINT, {1, 1}, Writer::Upload, Sampling::Tiled};
  EXPECT_TRUE(test::failsWith([&] { Texture(*device, "ids", whole); }, {"ids needs the VkFormat"}));
  FrameGraph graph(*device);
  const Dispatch tooWide{embedded::accumulate_comp,
                         {graph.buffer("addend", 4), graph.texture("before", kRow), graph.texture("now", kRow)},
                         {1, 1, 1 << 30}};
  EXPECT_TRUE(test::failsWith([&] { graph.add("sum", tooWide); }, {"sum needs", "maxComputeWorkGroupCount"}));
}

}  // namespace
}  // namespace sylva::gpu
