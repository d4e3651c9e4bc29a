// From a file's text to vertices, against figures measured by running Ez Tree.

#include <nlohmann/json.hpp>

#include <fstream>
#include <sstream>

#include "json/json.h"
#include "json/tree_json.h"
#include "support/shared_data.h"
#include "tree/ez_random.h"
#include "tree/generator.h"
#include "tree/presets.h"
#include "tree/rotation.h"

namespace sylva {
namespace {

constexpr double kTolerance = 1e-4;

std::string sharedText(const std::string& name) {
  std::ostringstream text;
  text << std::ifstream(test::sharedFile("ez-tree/" + name)).rdbuf();
  return text.str();
}

class EzTreeReference : public testing::Test {
 protected:
  void SetUp() override {
    SKIP_WITHOUT_SHARED("ez-tree/reference.json");
    reference = Json::parse(sharedText("reference.json"));
  }

  const Json& listOf(const char* key) {
    EXPECT_FALSE(reference.at(key).empty());
    return reference.at(key);
  }

  Json reference;
  Warnings warnings;
};

uint32_t checksumOf(const std::vector<uint32_t>& values) {
  uint32_t sum = 2166136261;
  for (const uint32_t value : values) sum = (sum ^ value) * 16777619;
  return sum;
}

template <typename Vector>
Vector vectorAt(const Json& list, int first = 0) {
  Vector vector{};
  for (int i = 0; i < Vector::length(); ++i) vector[i] = list.at(first + i).get<double>();
  return vector;
}

template <typename Vector>
void expectNear(const char* what, const Vector& actual, const Json& list, int first = 0, double bound = kTolerance) {
  for (int i = 0; i < Vector::length(); ++i) EXPECT_NEAR(actual[i], list.at(first + i).get<double>(), bound) << what;
}

void expectSurface(const Mesh& mesh, const Json& expected) {
  ASSERT_EQ(mesh.positions.size(), expected.at("vertexCount").get<size_t>());
  EXPECT_EQ(mesh.indices.size(), expected.at("indexCount").get<size_t>());
  EXPECT_EQ(checksumOf(mesh.indices), expected.at("indexChecksum").get<uint32_t>());
  if (mesh.positions.empty()) return;
  vec3 low = mesh.positions[0];
  vec3 high = low;
  dvec3 positions(0);
  dvec3 normals(0);
  glm::dvec2 uvs(0);
  for (size_t i = 0; i < mesh.positions.size(); ++i) {
    low = glm::min(low, mesh.positions[i]);
    high = glm::max(high, mesh.positions[i]);
    positions += mesh.positions[i];
    normals += mesh.normals[i];
    uvs += mesh.uvs[i];
  }
  expectNear("min", low, expected.at("min"));
  expectNear("max", high, expected.at("max"));
  const double sumBound = 1e-3 + 1e-6 * static_cast<double>(mesh.positions.size());
  expectNear("positionSum", positions, expected.at("positionSum"), 0, sumBound);
  expectNear("normalSum", normals, expected.at("normalSum"), 0, sumBound);
  expectNear("uvSum", uvs, expected.at("uvSum"), 0, sumBound);
  size_t vertex = 0;
  for (const Json& sample : expected.at("samples")) {
    expectNear("position", mesh.positions.at(vertex), sample);
    expectNear("normal", mesh.normals.at(vertex), sample, 3);
    expectNear("uv", mesh.uvs.at(vertex), sample, 6);
    vertex += expected.at("sampleStride").get<size_t>();
  }
}

void expectSkeleton(const Skeleton& skeleton, const Json& expected) {
  EXPECT_EQ(skeleton.draws, expected.at("draws").get<uint64_t>());
  EXPECT_EQ(skeleton.branches.size(), expected.at("branchCount").get<size_t>());
  EXPECT_EQ(skeleton.leaves.size(), expected.at("leafCount").get<size_t>());
  for (const Json& tip : expected.at("tips")) {
    const Branch& branch = skeleton.branches.at(tip[0].get<size_t>());
    const Ring& ring = skeleton.rings[branch.firstRing + branch.ringCount - 1];
    expectNear("tip", glm::dvec4(ring.centre, ring.radius), tip, 1, 1e-6);
  }
}

void expectBars(const Mesh& mesh, const Json& centres) {
  ASSERT_EQ(mesh.triangleCount(), 32 * centres.size());
  for (size_t bar = 0; bar < centres.size(); ++bar) {
    dvec3 sum(0);
    for (size_t i = 0; i < 96; ++i) sum += mesh.positions[mesh.indices[bar * 96 + i]];
    expectNear("bar", sum / 96.0, centres[bar]);
  }
}

TEST_F(EzTreeReference, EveryCaseGrowsTheSameTree) {
  TreeGenerator generator;
  for (const Json& tree : listOf("cases")) {
    SCOPED_TRACE(tree.at("name").get<std::string>());
    TreeOptions options = readTreeJson(tree.at("options").dump(), "case", warnings);
    options.scale = 1;
    generator.grow(options, "case", warnings);
    EXPECT_EQ(warnings.size(), options.type == "Deciduous" ? 1U : 0U);
    warnings.clear();
    expectSkeleton(generator.skeleton(), tree.at("skeleton"));
    for (size_t lod = 0; lod < kEzTreeDetails.size(); ++lod) {
      SCOPED_TRACE(lod);
      const TreeLevel level = generator.mesh(kEzTreeDetails[lod]);
      expectSurface(level.bark, tree.at("lods").at(lod).at("bark"));
      expectSurface(level.leaves, tree.at("lods").at(lod).at("leaves"));
      expectBars(level.trellis, tree.value("trellisBars", Json::array()));
    }
    if (HasFailure()) return;
  }
}

TEST_F(EzTreeReference, FilesPresetsAndDefaultsGiveTheirOptions) {
  const auto read = [this](const std::string& text) { return writeTreeJson(readTreeJson(text, "case", warnings)); };
  size_t presets = 0;
  for (const Json& tree : listOf("cases")) {
    const auto name = tree.at("name").get<std::string>();
    SCOPED_TRACE(name);
    const std::string expected = read(tree.at("options").dump());
    if (tree.contains("file")) {
      EXPECT_EQ(read(sharedText(tree["file"].get<std::string>())), expected);
    }
    if (tree.contains("input")) {
      EXPECT_EQ(read(tree["input"].dump()), expected);
    }
    if (tree.at("kind") != "preset") continue;
    EXPECT_EQ(writeTreeJson(presetOptions(name)), expected);
    ++presets;
  }
  EXPECT_EQ(presets, ezTreePresetNames().size());

  // The app does not merge, so what we write must have each of its keys.
  const Json written = Json::parse(writeTreeJson({})).flatten();
  const Json defaults = listOf("defaults").flatten();
  for (const auto& item : defaults.items()) EXPECT_TRUE(written.at(item.key()) == item.value()) << item.key();
}

TEST_F(EzTreeReference, OptionsWithNoTreeAreRefusedOrMended) {
  for (const Json& example : listOf("noTree")) {
    const auto name = example.at("name").get<std::string>();
    const auto grow = [&] {
      TreeGenerator().grow(readTreeJson(example.at("input").dump(), name, warnings), name, warnings);
    };
    warnings.clear();
    if (name == "Taper 1 below the last level" || name == "Evergreen, start 1") {
      grow();
      EXPECT_EQ(warnings.size(), 1U) << name;
    } else {
      EXPECT_THROW(grow(), Error) << name;
    }
  }
}

TEST_F(EzTreeReference, RandomNumbersAreTheSame) {
  for (const Json& run : listOf("rng")) {
    EzRandom random(run.at("seed").get<double>());
    std::vector<uint32_t> words(1'000'000);
    for (uint32_t& word : words) word = random.word();
    EXPECT_EQ(checksumOf(words), run.at("checksumOfMillion").get<uint32_t>());
  }
}

TEST_F(EzTreeReference, RotationsAreTheSame) {
  const auto fromAngles = [](const dvec3& angles) {
    const dvec3 s(std::sin(angles.x / 2), std::sin(angles.y / 2), std::sin(angles.z / 2));
    const dvec3 c(std::cos(angles.x / 2), std::cos(angles.y / 2), std::cos(angles.z / 2));
    return product(product({s.x, 0, 0, c.x}, {0, s.y, 0, c.y}), {0, 0, s.z, c.z});
  };
  for (const Json& example : listOf("rotations")) {
    const auto op = example.at("op").get<std::string>();
    const Json& args = example.at("args");
    const auto quat = [&args](int i) { return vectorAt<Quat>(args.at(i)); };
    const Quat actual = op == "Q"       ? fromAngles(vectorAt<dvec3>(args[0]))
                        : op == "E"     ? throughAngles(quat(0))
                        : op == "aim"   ? aimAt(vectorAt<dvec3>(args[0]))
                        : op == "slerp" ? Arc(quat(0), quat(1)).at(args[2].get<double>())
                                        : turnTowards(quat(0), quat(1), args[2].get<double>());
    const Json& result = example.at("result");
    const Quat expected = op == "E" ? fromAngles(vectorAt<dvec3>(result)) : vectorAt<Quat>(result);
    EXPECT_LT(std::min(glm::length(actual - expected), glm::length(actual + expected)), 1e-7) << example.dump();
  }
}

}  // namespace
}  // namespace sylva
