#include "world/water_mesh.h"

#include <algorithm>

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

/// A sheet that starts on the river above the lip, and falls freely. Its middle leaves faster than its sides, so it
/// bows.
void addJet(Mesh& mesh, const Lip& lip, float spacing) {
  constexpr uint32_t kColumns = 25;
  constexpr uint32_t kRows = 20;
  constexpr int kRowsOnRiver = 3;
  const vec3 side(-lip.heading.y, 0, lip.heading.x);
  const auto first = static_cast<uint32_t>(mesh.positions.size());
  for (uint32_t row = 0; row < kRows; ++row) {
    const float past = static_cast<float>(row) - kRowsOnRiver;
    const float seconds = past < 0 ? past / kRowsOnRiver * 2 * spacing / lip.speed
                                   : past / (kRows - kRowsOnRiver - 1) * 1.03F * lip.flightSeconds();
    const float fallen = std::max(seconds / lip.flightSeconds(), 0.0F);
    for (uint32_t column = 0; column < kColumns; ++column) {
      const float across = 2.0F * column / (kColumns - 1) - 1;
      Lip strand = lip;
      strand.speed *= 1.1F - 0.35F * across * across + 0.1F * std::sin(8 * across + 1);
      const float width = lip.halfWidth * (1 + 0.4F * fallen * fallen);
      const vec3 ahead = strand.placeAfter(seconds + 0.01F) - strand.placeAfter(seconds);
      mesh.positions.push_back(strand.placeAfter(seconds) +
                               side * ((across + 0.1F * fallen * std::sin(7 * across + 2)) * width) +
                               vec3(0, row == 0 ? 0 : 0.015F, 0));
      mesh.normals.push_back(glm::normalize(glm::cross(side, ahead)));
      mesh.uvs.emplace_back(across * lip.halfWidth, seconds);
      // The sheet parts into a few unequal ropes.
      const float rope = 0.6F + 0.3F * std::sin(7.5F * across + 0.6F) * std::cos(2.2F * across);
      const float solidity =
          (1 - std::pow(std::abs(across), 3.0F)) * glm::mix(1.0F, rope, std::min(2.5F * fallen, 1.0F));
      mesh.colours.emplace_back(glm::mix(0.15F, 0.85F, glm::smoothstep(0.0F, 0.5F, fallen)), 1,
                                row == 0 ? 0.3F : solidity);
      if (row == 0 || column == 0) continue;
      const uint32_t own = first + row * kColumns + column;
      addQuad(mesh, {own - kColumns - 1, own - kColumns, own, own - 1});
    }
  }
}

}  // namespace

void addWater(World& world, const WaterField& field) {
  if (field.samples.pixels.empty()) return;
  Mesh mesh = SurfaceMesher(world.ground, field.samples).mesh();
  for (const Lip& lip : field.lips) {
    addJet(mesh, lip, spacingOf(world.ground));
    if (world.sprays.size() == shading::kMostSprays) continue;
    world.sprays.push_back({lip.placeAfter(lip.flightSeconds()), lip.halfWidth + 0.6F * lip.drop, lip.placeAfter(0),
                            vec3(-lip.heading.y, 0, lip.heading.x) * lip.halfWidth});
  }
  if (mesh.indices.empty()) return;
  world.instances.push_back({.model = static_cast<uint32_t>(world.models.size())});
  world.models.push_back(
      {"water", ModelKind::Water, {{{{std::move(mesh), static_cast<uint32_t>(world.materials.size())}}}}});
  world.materials.push_back({.surface = Surface::Water});
}

}  // namespace sylva
