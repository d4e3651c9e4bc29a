#include "formats/tree_list.h"

#include "support/errors.h"

namespace sylva {
namespace {

using test::failsWith;

std::vector<ListedTree> read(std::string_view text, std::string_view name = "t.csv") {
  Warnings warnings;
  return readTreeList(text, name, warnings);
}

void expectOakAndPine(std::string_view text, std::string_view name) {
  SCOPED_TRACE(text);
  const std::vector<ListedTree> trees = read(text, name);
  ASSERT_EQ(trees.size(), 2U);
  EXPECT_EQ(trees[0].species, "oak");
  EXPECT_EQ(trees[0].position, vec2(1.5F, -2));
  EXPECT_EQ(trees[1].species, "Pine Large");
  EXPECT_EQ(trees[1].position, vec2(3.125F, 40));
}

TEST(TreeList, EverySpreadsheetsFormGivesTheSameTrees) {
  for (const char* text : {
           "x,z,species\n1.5,-2,oak\n3.125,40,Pine Large",
           "\xef\xbb\xbfsep=;\r\nSpecies;Z [m];X (m)\r\noak;-2;1,5\r\n;;\r\nPine Large;40;3,125\r\n",
           "Plot 7, \"north\n\nx\tz\tspecies\n1,5\t-2\toak\nx\tz\tspecies\n3,125\t40\tPine Large\n",
           "\"x\", \"z\" ,species,note\r\"1,5\", −2 ,oak,\"a \"\"b\"\",\rc\"\r\r\"3,125\",40,\"Pine Large\",\r",
           "# x, z, species\n# the old ones\n1.5,-2,oak,\n3.125,40,Pine Large,\n",
           "x,z,species\n(m),m,\n1.5,-2,oak\n3.125,40,Pine Large\n",
           "1.5,-2,oak\n3.125,40,Pine Large\n",
       }) {
    expectOakAndPine(text, "t.CSV");
  }
}

TEST(TreeList, JsonIsAListOrHoldsOne) {
  const std::string list = R"([{"x": 1.5, "Z": "-2", "species": "oak", "tags": [{"x": 9}], "y": null},
                               {"position": [3.125, 40], "species": "Pine Large"}])";
  expectOakAndPine(list, "t.json");
  expectOakAndPine(R"({"other": [{"x": 1}], "trees": )" + list + R"(, "last": [2]})", "t.json");
  EXPECT_EQ(read(list, "t.json")[1].line, 2U);
}

TEST(TreeList, OptionalCellsAndLinesAreKept) {
  const auto trees = read("Title\nx,z,species,y,yaw (deg),scale,note\n1,2,oak,3,90,0.5,\"a\nb\"\n\n4,5,ash,,NA,\n");
  ASSERT_EQ(trees.size(), 2U);
  EXPECT_EQ(std::tuple(trees[0].y, trees[0].yaw, trees[0].scale, trees[0].line), std::tuple(3.0F, 90.0F, 0.5F, 3U));
  EXPECT_FALSE(trees[1].y || trees[1].yaw);
  EXPECT_EQ(std::tuple(trees[1].scale, trees[1].line), std::tuple(1.0F, 6U));
}

TEST(TreeList, ExtraColumnsGetOneWarning) {
  Warnings warnings;
  readTreeList("x,z,species,sclae,id\n1,2,oak,2,7\n", "t.csv", warnings);
  ASSERT_EQ(warnings.size(), 1U);
  EXPECT_TRUE(test::mentions(warnings[0], {"t.csv", "sclae", "did you mean \"scale\"", "\"id\""}));
}

TEST(TreeList, NothingAmbiguousIsGuessed) {
  for (const auto& [text, line, cause] : {
           std::tuple("x,y,species\n1,2,oak", "line 1", "rename it z"),
           {"x,z,speceis\n1,2,oak", "line 1", "rename \"speceis\""},
           {"x (ft),z,species\n1,2,oak", "line 1", "metres"},
           {"x,z,X,species\n1,2,3,oak", "line 1", "two columns"},
           {"east,north,kind\n1,2,oak", "line 1", "header"},
           {"x,z,species\n\"1,234.5\",2,oak", "line 2", "1,234.5"},
           {"x,z,species\n\"1,234\",2,oak", "line 2", "thousands"},
           {"x;z;species\n1,5;2;oak\n1.234;2;oak", "line 3", "1.234"},
           {"x,z,species\n1,5,2,5,oak", "line 2", "5 cells"},
           {"species,x,z,yaw\noak,1,5,2,", "line 2", "5 cells"},
           {"x,z,species,note\n1,5,2,oak", "line 2", "split a number"},
           {"x,z,species\n1,2,\"oak\n3,4,ash", "line 2", "quote"},
           {"x,z,species\n1,2,oak\nz,x,species\n3,4,ash", "line 3", "differs"},
           {"x,z,species\nft,ft,\n1,2,oak", "line 2", "metres"},
           {"x,z,species\n1,,oak", "line 2", "no z"},
           {"x,z,species\n20001,2,oak", "line 2", "20000"},
           {"x,z,species,scale\n1,2,oak,0", "line 2", "0.05 to 10"},
       }) {
    EXPECT_TRUE(failsWith([&list = text] { read(list); }, {"t.csv", line, cause})) << text;
  }
}

TEST(TreeList, BadJsonIsPlaced) {
  for (const auto& [text, cause] : {std::pair(R"([{"position": [1, 2, 3], "species": "a"}])", "tree 1: position"),
                                    {R"([{"x": 1, "z": 2, "species": "a"}, 5])", "tree 2: it must be an object"},
                                    {R"([{"x": 1, "position": [1, 2], "species": "a"}])", "x is given twice"},
                                    {R"([{"x": [1], "z": 2, "species": "a"}])", "x is a list"},
                                    {R"({"tree": []})", "no list"},
                                    {"[\n{,", "t.json:2:"}}) {
    EXPECT_TRUE(failsWith([&list = text] { read(list, "t.json"); }, {"t.json", cause})) << text;
  }
}

TEST(TreeList, HasAtMostTwoMillionTrees) {
  std::string text;
  for (size_t i = 0; i <= kMaxListedTrees; ++i) text += "1,2,a\n";
  EXPECT_TRUE(failsWith([&] { read(text); }, {"line 2000001", "at most 2000000"}));
}

TEST(TreeList, TooLongAJsonListIsRefusedBeforeItsTreesAreRead) {
  std::string braces;
  for (size_t i = 0; i < kMaxListedTrees; ++i) braces += "{},";
  EXPECT_TRUE(failsWith([&] { read(R"({"trees": [)" + braces + "{}]}", "t.json"); }, {"at most 2000000"}));
  braces += "{}";
  const std::string tree = R"({"x": 1, "z": 2, "species": "oak", "note": "\")" + braces + R"("})";
  EXPECT_EQ(read("[/*" + braces + "*/" + tree + "//" + braces + "\n]", "t.json").size(), 1);
}

}  // namespace
}  // namespace sylva
