#include "json/tree_json.h"

#include <gtest/gtest.h>

#include "tree/presets.h"

namespace sylva {
namespace {

TreeOptions readQuietly(std::string_view text) {
  Warnings warnings;
  TreeOptions options = readTreeJson(text, "my.json", warnings);
  EXPECT_EQ(warnings, Warnings{});
  return options;
}

void expectRefusal(std::string_view text, const char* words) {
  try {
    readQuietly(text);
    ADD_FAILURE() << text << " was read";
  } catch (const Error& error) {
    EXPECT_PRED_FORMAT2(testing::IsSubstring, "my.json:", error.what());
    EXPECT_PRED_FORMAT2(testing::IsSubstring, words, error.what());
  }
}

TEST(TreeJson, WhatIsWrittenReadsBackExactly) {
  TreeOptions options = presetOptions("Aspen Large");
  options.seed = 0.1 + 0.2;
  options.barkUv = BarkUv::Continuous;
  options.leaves.type = "a \"fork's\" leaf";
  const std::string text = writeTreeJson(options);
  const TreeOptions again = readQuietly(text);
  EXPECT_EQ(again.seed, 0.1 + 0.2);
  EXPECT_EQ(again.branch.length[0], 69.60000000000001);
  EXPECT_EQ(again.barkUv, BarkUv::Continuous);
  EXPECT_EQ(writeTreeJson(again), text);
  EXPECT_PRED_FORMAT2(testing::IsSubstring, "\"version\": 1", text);
}

TEST(TreeJson, OurAdditionsAreReadSetAndWritten) {
  TreeOptions options = readQuietly(R"({"sylva": {"production": true, "bark": "fir", "leafImage": "my leaf.png",
    "rootFlare": 2, "lengthProfile": {"1": [1, 0.25]}, "lowPoly": {"leafColor": "#102030"}}})");
  setTreeOption(options, "sylva.style=lowpoly");
  setTreeOption(options, "sylva.lengthProfile.2=0.5,1,0.5");
  options = readQuietly(writeTreeJson(options));
  EXPECT_TRUE(options.production);
  EXPECT_EQ(options.style, TreeStyle::LowPoly);
  EXPECT_EQ(options.textures.bark, "fir");
  EXPECT_EQ(options.textures.leafImage, "my leaf.png");
  EXPECT_EQ(options.barkDetail.rootFlare, 2);
  EXPECT_EQ(options.habit.lengthProfile[1], (Profile{1, 0.25}));
  EXPECT_EQ(options.habit.lengthProfile[2], (Profile{0.5, 1, 0.5}));
  EXPECT_EQ(options.lowPoly.leafColor, 0x102030);
  for (const std::string_view name : presetNames()) {
    const std::string text = writeTreeJson(presetOptions(name));
    EXPECT_EQ(writeTreeJson(readQuietly(text)), text) << name;
  }
}

TEST(TreeJson, AFileIsLaidOverTheDefaultsKeyByKey) {
  const TreeOptions options = readQuietly(R"({"bark": {"maps": {"color": null}}, "leaves": {"map": 3},
    "branch": {"levels": 1, "length": [30, 12], "angle": [null, 35], "children": [4], "radius": {"1": 0.5, "3": null},
               "force": {"direction": {"x": 0.5}}}})");
  EXPECT_EQ(options.branch.length, (PerLevel{30, 12, 10, 1}));
  EXPECT_EQ(options.branch.angle[1], 35);
  EXPECT_EQ(options.branch.children[0], 4);
  EXPECT_EQ(options.branch.radius, (PerLevel{1.5, 0.5, 0.7, 0.7}));
  EXPECT_EQ(options.branch.force.direction, glm::dvec3(0.5, 1, 0));
}

TEST(TreeJson, UnknownKeysShareOneWarning) {
  Warnings warnings;
  const char* text = R"({"sead": 3, "trunk": {"a": 1}, "branch": {"angle": {"0": 5}}, "leaves": {"count": 9}})";
  EXPECT_EQ(readTreeJson(text, "my.json", warnings).leaves.count, 9);
  ASSERT_EQ(warnings.size(), 1U);
  for (const char* key : {"sead", "trunk", "branch.angle.0"})
    EXPECT_PRED_FORMAT2(testing::IsSubstring, key, warnings[0]);
}

TEST(TreeJson, ColoursMayBeTextOrOddNumbers) {
  EXPECT_EQ(readQuietly(R"({"leaves": {"tint": "0xfcff8c"}})").leaves.tint, 0xfcff8c);
  EXPECT_EQ(readQuietly(R"({"trellis": {"color": "#00FF01"}})").trellis.color, 0x00ff01);
  EXPECT_EQ(readQuietly(R"({"sylva": {"lowPoly": {"autumnColor": "#aa5500"}}})").lowPoly.autumnColor, 0xaa5500);
  EXPECT_EQ(readQuietly(R"({"bark": {"tint": 4278190337.5}})").bark.tint, 0x000101);
  Warnings warnings;
  EXPECT_EQ(readTreeJson(R"({"bark": {"tint": "#12345g"}})", "my.json", warnings).bark.tint, 0xffffff);
  EXPECT_EQ(warnings.size(), 1U);
}

TEST(TreeJson, RefusalsNameTheFileAndTheKey) {
  expectRefusal("{\n\"seed\": 1,\n}", "my.json:3:1");
  expectRefusal("[1]", "must be an object");
  expectRefusal(R"({"branch": 3})", "branch must be an object");
  expectRefusal(R"({"branch": {"length": 20}})", "branch.length must have a value for each level");
  expectRefusal(R"({"branch": {"length": [20, 10]}})", "branch.length is a list of 2, with no value for level 2");
  expectRefusal(R"({"branch": {"radius": {"3": null}}})", "branch.radius.3 must be a number");
  expectRefusal(R"({"trunk": {}, "branch": {"sections": 10}})", "before August 2024");
  expectRefusal(R"({"sylva": {"version": 2}, "branch": 3})", "use a newer Sylva");
  expectRefusal(R"({"sylva": {"version": "one"}})", "sylva.version must be a number");
  expectRefusal(R"({"sylva": {"scale": 0}})", "sylva.scale");
}

TEST(TreeJson, SetChangesOneKey) {
  TreeOptions options;
  setTreeOption(options, "branch.length.1=7.5");
  setTreeOption(options, "type=evergreen");
  EXPECT_EQ(options.branch.length, (PerLevel{20, 7.5, 10, 1}));
  EXPECT_TRUE(options.evergreen());
  EXPECT_THROW(setTreeOption(options, "branch.lenght.1=2"), Error);
}

}  // namespace
}  // namespace sylva
