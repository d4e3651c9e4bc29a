#include "foliage/props/props.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <map>

#include "core/error.h"
#include "core/noise.h"
#include "foliage/painter.h"
#include "foliage/props/levels.h"
#include "foliage/props/shell.h"

namespace sylva {
namespace {

/// The edges that no other triangle runs back along.
size_t openEdges(const Shell& shell) {
  const std::vector<uint32_t> places = shell.places();
  std::map<std::pair<uint32_t, uint32_t>, int> balance;
  for (size_t i = 0; i < shell.indices.size(); ++i) {
    const uint32_t from = places[shell.indices[i]];
    const uint32_t to = places[shell.indices[i - i % 3 + (i + 1) % 3]];
    balance[std::minmax(from, to)] += from < to ? 1 : -1;
  }
  return std::ranges::count_if(balance, [](const auto& edge) { return edge.second != 0; });
}

float volumeOf(const Shell& shell) {
  float volume = 0;
  for (const Triangle& triangle : shell.triangles()) volume += glm::dot(triangle.corners[0], triangle.facing()) / 6;
  return volume;
}

void expectSound(const PropModel& prop, size_t coarsest) {
  const std::vector<ModelLevel>& levels = prop.model.levels;
  EXPECT_EQ(prop.model.kind, ModelKind::Prop);
  EXPECT_GE(levels[0].triangleCount(), 5500);
  EXPECT_LE(levels[0].triangleCount(), 15000);
  EXPECT_LE(levels.back().triangleCount(), coarsest);
  const Shell finest = shellOf(levels[0].parts);
  const TriangleTree solid(finest.triangles());
  EXPECT_EQ(openEdges(finest), 0);
  EXPECT_GT(volumeOf(finest), 0.02F);
  EXPECT_LT(solid.extent().low.y, -0.08F);
  for (size_t i = 1; i < levels.size(); ++i) {
    EXPECT_GT(levels[i].error, levels[i - 1].error);
    const TriangleTree coarse(shellOf(levels[i].parts).triangles());
    size_t strays = 0;
    for (const auto& vertex : finest.vertices) strays += coarse.nearestTo(vertex.position).distance > levels[i].error;
    EXPECT_LT(strays, finest.vertices.size() / 100) << "level " << i;
  }
  for (const auto& vertex : shellOf(levels.back().parts).vertices) {
    EXPECT_TRUE(solid.encloses(vertex.position) || solid.nearestTo(vertex.position).distance < 1e-3F);
  }
  for (const ModelLevel& level : levels) {
    for (const auto& [mesh, material] : level.parts) {
      checkTexture(prop.painted.at(prop.materials.at(material).texture), 64);
      EXPECT_EQ(mesh.uvs.size(), mesh.positions.size());
      EXPECT_TRUE(
          std::ranges::all_of(mesh.normals, [](const vec3& n) { return std::abs(glm::length(n) - 1) < 1e-3F; }));
    }
  }
}

/// A unit sphere of 4 `rings` squared triangles that share no vertices. A scan has a hole, two parts and a chart for
/// every square.
Model sphere(int rings, bool scan) {
  Model model{"sphere", ModelKind::Prop, {{{{{}, 3}, {{}, 5}}}}};
  for (int ring = 0; ring < (scan ? rings * 4 / 5 : rings); ++ring) {
    for (int side = 0; side < 2 * rings; ++side) {
      Mesh& mesh = model.levels[0].parts[scan && ring >= rings / 2].mesh;
      for (const ivec2 corner : {ivec2(0, 0), {1, 0}, {1, 1}, {0, 0}, {1, 1}, {0, 1}}) {
        const vec2 angle = vec2((side + corner.x) % (2 * rings), ring + corner.y) * (kPi / rings);
        const float out = ring + corner.y == rings ? 0 : std::sin(angle.y);
        mesh.indices.push_back(mesh.positions.size());
        mesh.positions.emplace_back(out * std::cos(angle.x), std::cos(angle.y), out * std::sin(angle.x));
        const vec2 chart(unitFloat(hash(ring, side)), unitFloat(hash(side, ring + 999)));
        mesh.uvs.push_back(scan ? chart + 0.001F * vec2(corner) : vec2(mesh.positions.back()));
      }
    }
  }
  return model;
}

TEST(Props, AreClosedAndSunkWithHonestLevels) {
  for (size_t kind = 0; kind < kPropNames.size(); ++kind) {
    for (uint32_t seed = 1; seed <= 8; ++seed) {
      SCOPED_TRACE(testing::Message() << kPropNames[kind] << " " << seed);
      expectSound(makeProp(static_cast<PropKind>(kind), seed), 100);
    }
  }
}

TEST(Props, DependOnTheirSeedAlone) {
  const auto positions = [](uint32_t seed) {
    return makeProp(PropKind::Boulder, seed).model.levels.back().parts[0].mesh.positions;
  };
  EXPECT_EQ(positions(1), positions(1));
  EXPECT_NE(positions(1), positions(2));
}

TEST(Props, ABridgeHasItsDeckAtItsRadius) {
  const PropModel bridge = makeBridge(7, 0.2F, 1);
  expectSound(bridge, 300);
  const TriangleTree solid(shellOf(bridge.model.levels[0].parts).triangles());
  EXPECT_NEAR(solid.extent().high.x, 3.4F, 0.12F);
  for (const float x : {-3.0F, 0.0F, 3.0F}) EXPECT_NEAR(solid.nearestTo({x, 0.3F, 0}).point.y, 0.2F, 0.05F);
  EXPECT_THROW(makeBridge(0, 0.2F, 1), Error);
  EXPECT_THROW(makeBridge(7, -1, 1), Error);
}

TEST(PropLevels, OfASphereStrayByTheirErrorAndKeepTheirUvs) {
  Model model = sphere(64, false);
  addCoarserLevels(model);
  ASSERT_EQ(model.levels.size(), 4);
  for (size_t i = 1; i < 4; ++i) {
    const Shell shell = shellOf(model.levels[i].parts);
    const float depth = 1 - TriangleTree(shell.triangles()).nearestTo(vec3(0)).distance;
    EXPECT_NEAR(model.levels[i].error / depth, 1, 0.4F);
    EXPECT_EQ(openEdges(shell), 0);
    for (const auto& vertex : shell.vertices) EXPECT_LT(glm::distance(vertex.uv, vec2(vertex.position)), 0.01F);
  }
}

TEST(PropLevels, OfAScanThatIsAllSeamsReachAFewHundredTriangles) {
  Model model = sphere(100, true);
  addCoarserLevels(model);
  const ModelLevel& last = model.levels.back();
  EXPECT_LE(last.triangleCount(), 300);
  EXPECT_LT(last.error, 0.12F);
  ASSERT_EQ(last.parts.size(), 2);
  EXPECT_EQ(last.parts[1].material, 5);
  for (const vec3& position : last.parts[1].mesh.positions) EXPECT_LT(position.y, 0.35F);
}

TEST(PropLevels, OfLooseSpecksAreNeverEmpty) {
  Model model = sphere(32, false);
  Random random(1);
  for (vec3& position : model.levels[0].parts[0].mesh.positions) position *= random.between(1, 1.01F);
  addCoarserLevels(model);
  EXPECT_LE(model.levels.back().triangleCount(), 300);
  EXPECT_GT(model.levels.back().triangleCount(), 0);
}

TEST(PropLevels, AreNotAddedToWhatIsCoarse) {
  for (const int rings : {0, 6}) {
    Model model = sphere(rings, false);
    addCoarserLevels(model);
    EXPECT_EQ(model.levels.size(), 1);
  }
}

}  // namespace
}  // namespace sylva
