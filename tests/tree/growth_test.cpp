#include <gtest/gtest.h>

#include <functional>

#include "core/noise.h"
#include "tree/generator.h"
#include "tree/presets.h"
#include "tree/rotation.h"

namespace sylva {
namespace {

using Change = std::function<void(TreeOptions&)>;

struct Grown {
  explicit Grown(const Change& change) {
    TreeOptions options;
    change(options);
    generator.grow(options, "my.json", warnings);
  }

  TreeGenerator generator;
  Warnings warnings;
};

void expectRefusal(const char* words, const Change& change) {
  try {
    const Grown grown(change);
    ADD_FAILURE() << "a tree grew in spite of " << words;
  } catch (const Error& error) {
    EXPECT_PRED_FORMAT2(testing::IsSubstring, "my.json: ", error.what());
    EXPECT_PRED_FORMAT2(testing::IsSubstring, words, error.what());
  }
}

struct Pin {
  std::string_view preset;
  uint32_t indices;
  /// Every position, normal and UV component with a sign of its own, summed. Unlike a hash, it allows for rounding.
  double vertices;
};

// Of all three levels, taken from meshes that matched Ez Tree's reference data.
constexpr std::array<Pin, 16> kPins{{
    {"Ash Small", 0xacbad0a6, 395.352},
    {"Ash Medium", 0xc4e8c52c, -8436.084},
    {"Ash Large", 0x6c36bfff, -5256.075},
    {"Aspen Small", 0xfc524bf0, 2778.600},
    {"Aspen Medium", 0x3592a391, 578.452},
    {"Aspen Large", 0xb86146f2, -2401.032},
    {"Bush 1", 0xde6ab64a, 988.888},
    {"Bush 2", 0xcfd32675, 2787.344},
    {"Bush 3", 0xa9402082, 1492.687},
    {"Oak Small", 0xb1f41035, 3274.084},
    {"Oak Medium", 0xa5bd5f6e, -3272.068},
    {"Oak Large", 0x82448b79, -12640.839},
    {"Pine Small", 0xbcb83b81, -1461.061},
    {"Pine Medium", 0xca0b47c3, -990.960},
    {"Pine Large", 0xca325acd, -2769.042},
    {"Trellis", 0x1ec7d694, 3205.064},
}};

Pin pinOf(std::string_view preset) {
  const Grown grown([preset](TreeOptions& options) {
    options = presetOptions(preset);
    options.scale = 1;
  });
  Pin pin{preset, 0, 0};
  Random signs(1);
  for (const TreeLevel& level : grown.generator.meshLevels(kEzTreeDetails)) {
    for (const Mesh* mesh : {&level.bark, &level.leaves}) {
      for (const uint32_t index : mesh->indices) pin.indices = hash(pin.indices, index);
      for (size_t i = 0; i < mesh->positions.size(); ++i) {
        for (const vec3& v : {mesh->positions[i], mesh->normals[i], vec3(mesh->uvs[i], 0)}) {
          for (int axis = 0; axis < 3; ++axis) pin.vertices += signs.bits() % 2 == 0 ? v[axis] : -v[axis];
        }
      }
    }
  }
  return pin;
}

TEST(Growth, PresetsKeepTheirMeshes) {
  ASSERT_EQ(kPins.size(), ezTreePresetNames().size());
  for (const Pin& expected : kPins) {
    const Pin actual = pinOf(expected.preset);
    EXPECT_EQ(actual.indices, expected.indices) << expected.preset;
    EXPECT_NEAR(actual.vertices, expected.vertices, 0.005) << expected.preset;
  }
}

TEST(Growth, SinCosAgreesWithTheLibrary) {
  for (int i = -20000; i <= 20000; ++i) {
    for (const double angle : {i * 1e-9, i * 4e-4, i * 7.3}) {
      ASSERT_NEAR(sinCos(angle).sin, std::sin(angle), 1e-15) << angle;
      ASSERT_NEAR(sinCos(angle).cos, std::cos(angle), 1e-15) << angle;
    }
  }
}

TEST(Growth, IndicesPass16Bits) {
  const Mesh leaves = Grown([](TreeOptions& o) { o.leaves.count = 30; }).generator.mesh().leaves;
  EXPECT_EQ(leaves.positions.size(), 8U * 8 * 6 * 31 * 8);
  EXPECT_EQ(leaves.indices.back(), leaves.positions.size() - 1);
}

TEST(Growth, OptionsWithNoTreeNameTheirKey) {
  expectRefusal("branch.levels is 4", [](TreeOptions& o) { o.branch.levels = 4; });
  expectRefusal("branch.sections.2 is 0.5", [](TreeOptions& o) { o.branch.sections[2] = 0.5; });
  expectRefusal("branch.children.1 is 4.5", [](TreeOptions& o) { o.branch.children[1] = 4.5; });
  expectRefusal("leaves.count is 2.5", [](TreeOptions& o) { o.leaves.count = 2.5; });
  expectRefusal("branch.radius.0 is 0", [](TreeOptions& o) { o.branch.radius[0] = 0; });
  expectRefusal("branch.radius.2 is -1", [](TreeOptions& o) { o.branch.radius[2] = -1; });
  expectRefusal("branch.taper.1 is 1.01", [](TreeOptions& o) { o.branch.taper[1] = 1.01; });
  expectRefusal("branch.taper.3 is 2", [](TreeOptions& o) { o.branch.taper[3] = 2; });
  expectRefusal("branch.start.1 is 1.2", [](TreeOptions& o) { o.branch.start[1] = 1.2; });
  expectRefusal("leaves.start is -1", [](TreeOptions& o) { o.leaves.start = -1; });
  expectRefusal("branch.start.2 is 1.01", [](TreeOptions& o) { o.type = "evergreen", o.branch.start[2] = 1.01; });
  expectRefusal("type is \"Deciduous\"", [](TreeOptions& o) { o.type = "Deciduous", o.branch.levels = 1; });
  expectRefusal("trellis.spacing is 0", [](TreeOptions& o) { o.trellis.enabled = true, o.trellis.spacing = 0; });
  expectRefusal("branch.length.1", [](TreeOptions& o) { o.branch.length[1] = 1e300; });
  expectRefusal("leaves.size is", [](TreeOptions& o) { o.leaves.size = 1e300; });
  expectRefusal("seed is nan", [](TreeOptions& o) { o.seed = std::nan(""); });
}

TEST(Growth, TreesPastTheLimitNameWhatToLower) {
  expectRefusal("limit is 20000000; lower leaves.count", [](TreeOptions& o) { o.leaves.count = 1e4; });
  expectRefusal("lower branch.children.0", [](TreeOptions& o) { o.branch.children = {1e308, 1e9, 1e9}; });
  expectRefusal("lower branch.segments.3", [](TreeOptions& o) { o.branch.segments[3] = 0x1p32; });
  expectRefusal("raise trellis.spacing", [](TreeOptions& o) { o.trellis.enabled = true, o.trellis.spacing = 1e-9; });
}

TEST(Growth, OddValuesThatEzTreeGrowsAreLeftAlone) {
  for (const Change& change : std::initializer_list<Change>{
           [](TreeOptions& o) { o.branch.levels = 1, o.branch.sections[2] = 0, o.branch.children[1] = 0.5; },
           [](TreeOptions& o) { o.branch.children[2] = -0.5, o.branch.radius[3] = 0; },
           [](TreeOptions& o) { o.branch.taper[3] = 1.05; },
           [](TreeOptions& o) { o.branch.start[1] = 1.05; },
           [](TreeOptions& o) { o.branch.levels = 1, o.branch.taper[0] = 1, o.branch.sections[0] = 4.5; },
           [](TreeOptions& o) { o.type = "evergreen", o.branch.taper[0] = 1; },
           [](TreeOptions& o) { o.branch.levels = -1; },
       }) {
    EXPECT_EQ(Grown(change).warnings, Warnings{});
  }
}

TEST(Growth, TheEndOfASliderGrowsTheStepBeforeIt) {
  const auto expectMended = [](const char* key, const std::function<double&(TreeOptions&)>& slider) {
    const Grown atEnd([&](TreeOptions& o) { slider(o) = 1; });
    const Grown before([&](TreeOptions& o) { slider(o) = 0.99; });
    ASSERT_EQ(atEnd.warnings.size(), 1U);
    EXPECT_PRED_FORMAT2(testing::IsSubstring, key, atEnd.warnings[0]);
    EXPECT_TRUE(atEnd.generator.mesh().leaves.positions == before.generator.mesh().leaves.positions);
  };
  expectMended("branch.taper.1", [](TreeOptions& o) -> double& { return o.branch.taper[1]; });
  expectMended("branch.start.2", [](TreeOptions& o) -> double& { return o.type = "evergreen", o.branch.start[2]; });
}

TEST(Growth, OtherSpellingsGrowWithAWarning) {
  const Grown grown([](TreeOptions& o) { o.type = "Evergreen", o.leaves.billboard = "Double"; });
  ASSERT_EQ(grown.warnings.size(), 2U);
  EXPECT_PRED_FORMAT2(testing::IsSubstring, "type is \"Evergreen\"", grown.warnings[0]);
  EXPECT_PRED_FORMAT2(testing::IsSubstring, "leaves.billboard is \"Double\"", grown.warnings[1]);
}

TEST(Growth, AFailureLeavesTheGeneratorEmpty) {
  Grown grown([](TreeOptions&) {});
  TreeOptions broken;
  broken.branch.radius[2] = 0;
  EXPECT_THROW(grown.generator.grow(broken, "my.json", grown.warnings), Error);
  EXPECT_EQ(grown.generator.mesh().bark.triangleCount(), 0U);
}

TEST(Presets, AMisspeltNameGetsASuggestion) {
  EXPECT_EQ(findPresetName("oak_MEDIUM"), "Oak Medium");
  try {
    presetOptions("Oak Medum");
    ADD_FAILURE();
  } catch (const Error& error) {
    EXPECT_PRED_FORMAT2(testing::IsSubstring, "did you mean \"Oak Medium\"?", error.what());
  }
}

}  // namespace
}  // namespace sylva
