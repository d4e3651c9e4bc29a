#include "json/json_text.h"

#include <gtest/gtest.h>
#include <nlohmann/json.hpp>

#include "core/noise.h"

namespace sylva {
namespace {

std::string with(std::string text, std::string_view path, const Json& value) {
  setInText(text, path, value);
  return text;
}

std::string without(std::string text, std::string_view path) {
  eraseFromText(text, path);
  return text;
}

TEST(JsonText, ReplacesOneValueAndNothingElse) {
  EXPECT_EQ(with("\xef\xbb\xbf// \"a\": 1\n{\"s\": \"\\\"a\\\": }\", /* } */ \"a\" : 1.50/**/, \"b\": 2.50}", "a", 7),
            "\xef\xbb\xbf// \"a\": 1\n{\"s\": \"\\\"a\\\": }\", /* } */ \"a\" : 7/**/, \"b\": 2.50}");
  EXPECT_EQ(with(R"({"\u0061": [{"x": 1}, {"x": 2}]})", "a.1.x", {3, 4}), R"({"\u0061": [{"x": 1}, {"x": [3, 4]}]})");
  EXPECT_EQ(with(R"({"a": 1})", "a", "say \"hi\"\n// no"), R"({"a": "say \"hi\"\n// no"})");
}

TEST(JsonText, AZeroByteCannotEndACommentOrAFileEarly) {
  using namespace std::string_view_literals;
  EXPECT_THROW(parseJson("// one\0{\n}"sv, "a.json"), Error);
  EXPECT_THROW(parseJson("{}\0{}"sv, "a.json"), Error);
  EXPECT_EQ(parseJson("[1]\0\0"sv, "a.glb").size(), 1);
}

TEST(JsonText, AddsInTheLayoutThatIsThere) {
  EXPECT_EQ(with(R"({"a": 1})", "b.c", 2), R"({"a": 1, "b": {"c": 2}})");
  EXPECT_EQ(with("{\r\n\t\"a\": 1 // one\r\n}\r\n", "b", 2), "{\r\n\t\"a\": 1, // one\r\n\t\"b\": 2\r\n}\r\n");
  EXPECT_EQ(with("{}", "a", true), "{\n  \"a\": true\n}");
  EXPECT_EQ(with("{\n  \"l\": []\n}", "l.0", {{"x", 1}}), "{\n  \"l\": [\n    {\"x\": 1}\n  ]\n}");
  EXPECT_EQ(with(R"({"l": [1], "o": null})", "l.1", 2), R"({"l": [1, 2], "o": null})");
  EXPECT_EQ(with(R"({"o": null})", "o.k", 2), R"({"o": {"k": 2}})");
}

TEST(JsonText, ErasesAnItemWithItsCommaAndItsLine) {
  EXPECT_EQ(without("[1, 2, 3]", "0"), "[2, 3]");
  EXPECT_EQ(without("[1, 2, 3]", "2"), "[1, 2]");
  EXPECT_EQ(without("[1, 2, 3]", "3"), "[1, 2, 3]");
  EXPECT_EQ(without("[\n  1, // one\n  2\n]", "1"), "[\n  1 // one\n]");
  EXPECT_EQ(without("{\n  \"a\": 1,\n  // b\n  \"b\": 2\n}", "a"), "{\n  // b\n  \"b\": 2\n}");
}

TEST(JsonText, AnyRunOfChangesReadsAsTheSameChangesToTheParsedValue) {
  for (std::string text :
       {"{\"l\":[]}", "{ // c\r\"l\": [ /* c */ ] }", "{\r\n  \"l\": [ // c\r\n  ] // c\r\n} // c"}) {
    Json expected = parseJson(text, "text");
    Random random(1);
    for (int i = 0; i < 400; ++i) {
      Json& list = expected["l"];
      const size_t place = random.bits() % (list.size() + 1);
      if (place == list.size()) {
        list.push_back({{"n", i}});
        setInText(text, fmt::format("l.{}", place), list.back());
      } else if (random.unit() < 0.5F) {
        list.erase(place);
        eraseFromText(text, fmt::format("l.{}", place));
      } else {
        list[place]["m"]["k"] = i;
        setInText(text, fmt::format("l.{}.m.k", place), i);
      }
      ASSERT_EQ(parseJson(text, "text"), expected) << text;
    }
  }
}

}  // namespace
}  // namespace sylva
