#include "json/json.h"

#include <nlohmann/json.hpp>

#include <array>

#include "support/errors.h"

namespace sylva {
namespace {

using test::failsWith, test::mentions;

enum class Season { Spring, Autumn };
constexpr std::array<std::string_view, 2> kSeasons{"spring", "autumn"};

struct Bed {
  std::string name = "bed";
  vec2 corner{0, 0};
};

FieldTable fieldsOf(Bed& bed) { return {{"name", &bed.name, "Its name"}, {"corner", &bed.corner, "Where", {-9, 9}}}; }

struct Garden {
  bool open = true;
  int gates = 1;
  float wind = 0.1F;
  std::array<double, 2> height{1, 2};
  Season season = Season::Spring;
  std::vector<Bed> beds{{"roses", {1, 2}}};
  std::vector<double> seeds;

  FieldTable fields() {
    return {{"open", &open, "To visitors"},
            {"gates", &gates, "How many", {0}},
            {"air.wind", &wind, "How hard", {0, 0.1}},
            {"height.0", height.data(), "Inner"},
            {"height.1", &height[1], "Outer"},
            {"season", choiceOf(season, kSeasons), "When"},
            {"beds", listOf(beds), "The beds", {0, 2}},
            {"seeds", listOfValues(seeds, {0, 100}), "The seeds"}};
  }

  Warnings read(std::string_view text) {
    Warnings warnings;
    readFields(parseJson(text, "g.json"), fields(), "g.json", warnings);
    return warnings;
  }
};

auto parsing(std::string text) {
  return [text = std::move(text)] { parseJson(text, "g.json"); };
}

TEST(Json, ReadsCommentsAByteOrderMarkAndWindowsLines) {
  EXPECT_EQ(parseJson("\xEF\xBB\xBF// top\r\n{\"a\": /* b */ \"//\"}\r\n// end", "g.json"), (Json{{"a", "//"}}));
}

TEST(Json, ErrorsGiveTheLineAndColumn) {
  EXPECT_TRUE(failsWith(parsing("{\n  \"é\": 1,}"), {"g.json:2:10:", "none after the last"}));
  EXPECT_TRUE(failsWith(parsing("[\n1e999]"), {"g.json:2:", "too large"}));
  EXPECT_TRUE(failsWith(parsing("{\"a\": 1,\n\"a\": 2}"), {"g.json:2:3:", "\"a\" is given twice"}));
  EXPECT_TRUE(failsWith(parsing("\xFF\xFE{"), {"g.json:1:1:", "UTF-8"}));
}

TEST(Json, EveryCutShortTextIsAnError) {
  const std::string text = R"({"a": [1.5e3, "\u00e9", true], /* c */ "b": {}})";
  for (size_t size = 0; size < text.size(); ++size)
    EXPECT_TRUE(failsWith(parsing(text.substr(0, size)), {"g.json:1:"}));
}

TEST(Json, BoundsDepthWidthAndSize) {
  EXPECT_TRUE(parseJson(std::string(kMaxJsonDepth, '[') + std::string(kMaxJsonDepth, ']'), "g.json").is_array());
  EXPECT_TRUE(failsWith(parsing(std::string(1'000'000, '[')), {"g.json:1:65:", "64 deep"}));
  std::string wide = "{";
  for (size_t i = 0; i <= kMaxJsonKeys; ++i) wide += fmt::format("\"{}\":0,", i);
  EXPECT_TRUE(failsWith(parsing(wide), {"1024 keys"}));
  EXPECT_TRUE(failsWith(parsing(std::string(kMaxJsonBytes, ' ') + "1"), {"g.json", "at most"}));
}

TEST(Fields, WritesShortNumbersInTheTablesOrderAndReadsThemBack) {
  Garden garden{.height = {0.1 + 0.2, 35729}, .season = Season::Autumn, .seeds = {3}};
  const Json written = writeFields(garden.fields());
  EXPECT_EQ(written.dump(), R"({"open":true,"gates":1,"air":{"wind":0.1},"height":{"0":0.30000000000000004,"1":35729},)"
                            R"("season":"autumn","beds":[{"name":"roses","corner":[1,2]}],"seeds":[3]})");
  Garden copy{.open = false, .wind = 0, .beds = {}};
  EXPECT_TRUE(copy.read(formatJson(written)).empty());
  EXPECT_EQ(writeFields(copy.fields()), written);
}

TEST(Fields, MissingKeysStayAndListsAreReplacedWhole) {
  Garden garden;
  garden.read(R"({"gates": 2.0, "height": [5], "beds": [{"name": "herbs"}], "air.wind": 0})");
  EXPECT_EQ(garden.gates, 2);
  EXPECT_EQ(garden.height, (std::array{5.0, 2.0}));
  EXPECT_EQ(garden.beds.at(0).corner, vec2(0));
  EXPECT_EQ(garden.wind, 0);
}

TEST(Fields, AWrongValueNamesItsKeyAndTheCure) {
  const std::vector<std::pair<std::string_view, std::string_view>> cases{
      {"[]", "g.json: the file must be an object"},
      {R"({"open": 1})", "open must be true or false, not 1"},
      {R"({"gates": 1.5})", "gates must be a whole number"},
      {R"({"gates": -1})", "gates must be at least 0, not -1"},
      {R"({"gates": 1e10})", "gates must be 0 to 2147483647"},
      {R"({"air": 1})", "air must be an object"},
      {R"({"air": {"wind": "0"}})", "air.wind must be a number, not \"0\""},
      {R"({"air": {"wind": 1e300}})", "air.wind must be 0 to 0.1"},
      {R"({"season": "autum"})", "did you mean \"autumn\"?"},
      {R"({"beds": [{}, {}, {}]})", "beds must be a list of 0 to 2 items"},
      {R"({"beds": [{}, {"corner": [1, 10]}]})", "beds.1.corner.1 must be -9 to 9"},
      {R"({"beds": [{"corner": [1]}]})", "a list of 2 numbers"},
      {R"({"seeds": [1, null]})", "seeds.1 must be a number, not null"},
  };
  for (const auto& wrong : cases) EXPECT_TRUE(failsWith([&] { Garden().read(wrong.first); }, {wrong.second}));
}

TEST(Fields, UnknownKeysShareOneWarning) {
  const Warnings warnings = Garden().read(R"({"air": {"wimd": 0}, "beds": [{"soil": {"ph": 7}}], "": 1})");
  ASSERT_EQ(warnings.size(), 1U);
  EXPECT_EQ(warnings[0], R"(g.json: ignoring unknown keys "air.wimd" (did you mean "wind"?), "beds.0.soil", "")");
}

TEST(Set, ReadsEachValueAsItsFieldsType) {
  Garden garden;
  for (const char* setting : {"open=false", "gates=#1F", "air.wind = .05", "height.1=-3", "season=autumn",
                              "beds.0.name=12", "beds.0.corner.1=7", "beds.1.corner=3, 4", "seeds=5", "seeds.1=6"}) {
    setField(garden.fields(), setting);
  }
  EXPECT_EQ(writeFields(garden.fields()).dump(),
            R"({"open":false,"gates":31,"air":{"wind":0.05},"height":{"0":1,"1":-3},"season":"autumn",)"
            R"("beds":[{"name":"12","corner":[1,7]},{"name":"bed","corner":[3,4]}],"seeds":[5,6]})");
}

TEST(Set, RefusesWhatItCannotApply) {
  const std::vector<std::pair<std::string_view, std::string_view>> cases{
      {"gates", "--set gates: write PATH=VALUE"}, {"air..wind=0", "write PATH=VALUE"},
      {"air.wimd=0", "did you mean \"wind\"?"},   {"air={\"gust\": 1}", "unknown key \"air.gust\""},
      {"air.wind=0,05", "must be a number"},      {"air.wind=nan", "must be a number"},
      {"height.0=1e999", "must be a number"},     {"gates=", "must be a whole number"},
      {"gates.x=1", "no \"x\" inside"},           {"beds.2.name=a", "a list of 1"},
      {"beds.0.corner.2=1", "a list of 2"},
  };
  for (const auto& wrong : cases)
    EXPECT_TRUE(failsWith([&] { setField(Garden().fields(), wrong.first); }, {wrong.second}));
}

TEST(Set, ChangesADocument) {
  Json document = parseJson(R"({"beds": [{"name": "a"}]})", "g.json");
  for (const char* setting : {"beds.0.name=Oak Medium", "beds.1.corner=1,2", "height.0=4"})
    applySetting(document, setting);
  EXPECT_EQ(document.dump(), R"({"beds":[{"name":"Oak Medium"},{"corner":[1,2]}],"height":{"0":4}})");
  EXPECT_TRUE(failsWith([&] { applySetting(document, "beds.9.name=b"); }, {"a list of 2"}));
}

TEST(Reference, HasARowForEachKeyAndLeavesListsAsTheyWere) {
  Garden garden;
  EXPECT_TRUE(mentions(
      describeFields(garden.fields()),
      {"| `air.wind` | number | 0 to 0.1 | `0.1` | How hard |\n",
       "| `beds.N.corner` | 2 numbers | -9 to 9 | `[0, 0]` | Where |\n", "| `season` | `spring`, `autumn` |"}));
  EXPECT_EQ(garden.beds.size(), 1U);
}

}  // namespace
}  // namespace sylva
