// What holds for any options that the studio's sliders can give.

#include <nlohmann/json.hpp>

#include "core/noise.h"
#include "core/overloaded.h"
#include "json/json.h"
#include "json/tree_json.h"
#include "tree/presets.h"
#include "tree/specimens.h"

namespace sylva {
namespace {

/// One in four is at an end of its slider, where the trouble is.
double drawnFor(const Field& field, Random& random) {
  const Range span = field.usual.max > field.usual.min ? Range{field.usual.min, field.usual.max} : field.range;
  const double share = random.bits() % 4 == 0 ? static_cast<float>(random.bits() % 2) : random.unit();
  const double value = glm::mix(std::max(span.min, -1e4), std::min(span.max, 1e4), share);
  return field.usual.whole ? std::round(value) : value;
}

void shuffle(const FieldTable& table, float chance, Random& random) {
  for (const Field& field : table) {
    if (random.unit() >= chance) continue;
    std::visit(Overloaded{
                   [&](bool* value) { *value = random.bits() % 2 == 0; },
                   [&](int* value) { *value = static_cast<int>(drawnFor(field, random)); },
                   [&](float* value) { *value = static_cast<float>(drawnFor(field, random)); },
                   [&](double* value) { *value = drawnFor(field, random); },
                   [&](const Choice& choice) { choice.set(random.bits() % choice.names.size()); },
                   [&](const List& list) {
                     list.resize(random.bits() % 6);
                     for (size_t i = 0; i < list.size(); ++i) shuffle(list.element(i), 1, random);
                   },
                   [](const auto*) {},
               },
               field.value);
  }
}

/// A preset with a few of its sliders moved, or many.
TreeOptions optionsOf(uint32_t seed) {
  Random random(seed);
  TreeOptions options = presetOptions(presetNames()[seed % presetNames().size()]);
  shuffle(fieldsOf(options), random.between(0.05F, 0.6F), random);
  return options;
}

TEST(AnyOptions, GrowASoundTreeOrAreRefusedByName) {
  constexpr uint32_t kCases = 400;
  constexpr size_t kQuickParts = 20'000;
  uint32_t sound = 0;
  TreeGenerator generator;
  for (uint32_t seed = 0; seed < kCases; ++seed) {
    const TreeOptions options = optionsOf(seed);
    SCOPED_TRACE(seed);
    try {
      if (const Census census = takeCensus(options, "mine"); census.rings + census.leaves > kQuickParts) continue;
      Warnings warnings;
      generator.grow(options, "mine", warnings);
    } catch (const Error& refusal) {
      EXPECT_TRUE(std::string_view(refusal.what()).starts_with("mine: ")) << refusal.what();
      continue;
    }
    std::vector<MeshDetail> details = generator.forestDetails();
    for (MeshDetail& detail : details) detail.pivots = true;
    for (const TreeLevel& level :
         options.style == TreeStyle::LowPoly ? generator.lowPolyLevels() : generator.meshLevels(details)) {
      expectSound(level.bark);
      expectSound(level.leaves);
      EXPECT_TRUE(std::isfinite(level.error));
    }
    EXPECT_TRUE(std::isfinite(generator.trunk().radius + generator.trunk().height));
    ++sound;
  }
  EXPECT_GT(sound, kCases / 2);
}

TEST(AnyOptions, SurviveTheirFile) {
  for (uint32_t seed = 0; seed < 200; ++seed) {
    TreeOptions options = optionsOf(seed);
    Warnings warnings;
    TreeOptions read = readTreeJson(writeTreeJson(options), "mine", warnings);
    ASSERT_EQ(writeFields(fieldsOf(read)), writeFields(fieldsOf(options)));
    EXPECT_EQ(warnings, Warnings{});
  }
}

}  // namespace
}  // namespace sylva
