#include "world/water_mesh.h"

#include <algorithm>

#include "world/jet.h"

namespace sylva {
namespace {

/// A block of this many cells a side that is all still water is one quad.
constexpr int kBlockCells = 8;

constexpr std::array<ivec2, 4> kCorners{{{0, 0}, {0, 1}, {1, 1}, {1, 0}}};

void addQuad(Mesh& mesh, const std::array<uint32_t, 4>& v) {
  mesh.indices.insert(mesh.indices.end(), {v[0], v[1], v[2], v[0], v[2], v[3]});
}

class SurfaceMesher {
 public:
  SurfaceMesher(const Ground& ground, const Image<WaterSample>& samples)
      : ground_(ground), samples_(samples), vertices_(samples.width, samples.height, kNone) {}

  Mesh mesh() {
    for (int y = 0; y + 1 < samples_.height; y += kBlockCells) {
      for (int x = 0; x + 1 < samples_.width; x += kBlockCells) addBlock({x, y});
    }
    return std::move(mesh_);
  }

 private:
  static constexpr uint32_t kNone = ~0U;

  [[nodiscard]] const WaterSample& at(ivec2 sample) const { return samples_.at(sample.x, sample.y); }

  [[nodiscard]] bool isWet(ivec2 sample) const {
    return at(sample).outside < spacingOf(ground_) && at(sample).level > ground_.heights.at(sample.x, sample.y) - 0.02F;
  }

  uint32_t addVertex(ivec2 sample, const WaterSample& water) {
    const vec2 place = placeOf(sample, samples_.width, ground_.size);
    mesh_.positions.emplace_back(place.x, water.level, place.y);
    const auto levelAt = [&](ivec2 step) {
      const WaterSample& other = at(glm::clamp(sample + step, 0, samples_.width - 1));
      return other.reach == water.reach && other.outside < kFarAway ? other.level : water.level;
    };
    mesh_.normals.push_back(glm::normalize(
        vec3(levelAt({-1, 0}) - levelAt({1, 0}), 2 * spacingOf(ground_), levelAt({0, -1}) - levelAt({0, 1}))));
    mesh_.uvs.push_back(water.flow);
    mesh_.colours.emplace_back(water.foam, 0, 1);
    return mesh_.positions.size() - 1;
  }

  uint32_t vertexOf(ivec2 sample) {
    uint32_t& vertex = vertices_.at(sample.x, sample.y);
    return vertex == kNone ? vertex = addVertex(sample, at(sample)) : vertex;
  }

  /// A cell that a fall crosses takes the lower water, which runs on under the cliff. So does one beyond the banks.
  void addCell(ivec2 first, int side) {
    const WaterSample* lowest = nullptr;
    for (const ivec2 corner : kCorners) {
      const ivec2 sample = first + corner * side;
      if (isWet(sample) && (!lowest || at(sample).level < lowest->level)) lowest = &at(sample);
    }
    if (!lowest) return;
    std::array<uint32_t, 4> corners{};
    for (size_t i = 0; i < corners.size(); ++i) {
      const ivec2 sample = first + kCorners[i] * side;
      const bool joins = at(sample).outside < kFarAway && at(sample).reach == lowest->reach;
      if (!joins && at(sample).outside < kFarAway && at(sample).level < lowest->level - 0.2F) return;
      corners[i] = joins ? vertexOf(sample) : addVertex(sample, *lowest);
    }
    addQuad(mesh_, corners);
  }

  void addBlock(ivec2 first) {
    bool still = true;
    for (int i = 0; still && i < (kBlockCells + 1) * (kBlockCells + 1); ++i) {
      const ivec2 sample = first + ivec2(i % (kBlockCells + 1), i / (kBlockCells + 1));
      still = isWet(sample) && at(sample).level == at(first).level && at(sample).flow == vec2(0);
    }
    if (still) return addCell(first, kBlockCells);
    for (int i = 0; i < kBlockCells * kBlockCells; ++i) addCell(first + ivec2(i % kBlockCells, i / kBlockCells), 1);
  }

  const Ground& ground_;
  const Image<WaterSample>& samples_;
  Image<uint32_t> vertices_;
  Mesh mesh_;
};

}  // namespace

void addWater(World& world, const WaterField& field) {
  if (field.samples.pixels.empty()) return;
  Mesh mesh = SurfaceMesher(world.ground, field.samples).mesh();
  for (const Lip& lip : field.lips) {
    const shading::Spray spray = addJet(mesh, lip, world);
    if (world.sprays.size() < shading::kMostSprays) world.sprays.push_back(spray);
  }
  if (mesh.indices.empty()) return;
  world.instances.push_back({.model = static_cast<uint32_t>(world.models.size())});
  world.models.push_back(
      {"water", ModelKind::Water, {{{{std::move(mesh), static_cast<uint32_t>(world.materials.size())}}}}});
  world.materials.push_back({.surface = Surface::Water});
}

}  // namespace sylva
