#include "foliage/bake/outline.h"

#include <algorithm>
#include <array>
#include <cmath>

#include "core/tangents.h"

namespace sylva::bake {
namespace {

float crossOf(vec2 a, vec2 b) { return a.x * b.y - a.y * b.x; }

bool isConvex(const Outline& outline) {
  const size_t count = outline.size();
  for (size_t i = 0; i < count; ++i) {
    const vec2 next = outline[(i + 1) % count];
    if (crossOf(next - outline[i], outline[(i + 2) % count] - next) < 0) return false;
  }
  return areaOf(outline) > 0;
}

/// Tells how much of a mask lies outside a polygon, from running sums along its rows.
class MaskRows {
 public:
  explicit MaskRows(const Image<uint8_t>& mask) : size_(mask.width), sums_(size_ + 2, size_) {
    for (int row = 0; row < size_; ++row) {
      for (int x = 0; x <= size_; ++x) {
        const bool set = x < size_ && mask.at(x, size_ - 1 - row) != 0;
        sums_.at(x + 1, row) = sums_.at(x, row) + (set ? 1.0F : 0.0F);
        if (!set) continue;
        low = glm::min(low, vec2(x, row) / static_cast<float>(size_));
        high = glm::max(high, vec2(x + 1, row + 1) / static_cast<float>(size_));
      }
      total_ += sums_.at(size_, row);
    }
  }

  /// As a share of the picture. What is inside is what is left of the rising edges, less what is left of the falling.
  [[nodiscard]] float outside(const Outline& outline) const {
    const auto size = static_cast<float>(size_);
    float inside = 0;
    for (size_t i = 0; i < outline.size(); ++i) {
      vec2 from = outline[i] * size;
      vec2 to = outline[(i + 1) % outline.size()] * size;
      if (from.y == to.y) continue;
      const float sign = to.y > from.y ? 1 : -1;
      if (sign < 0) std::swap(from, to);
      for (int row = static_cast<int>(from.y); row < to.y; ++row) {
        const float bottom = std::max<float>(row, from.y);
        const float top = std::min<float>(row + 1, to.y);
        const float x = std::clamp(glm::mix(from.x, to.x, ((bottom + top) / 2 - from.y) / (to.y - from.y)), 0.0F, size);
        const int column = static_cast<int>(x);
        inside += sign * (top - bottom) * glm::mix(sums_.at(column, row), sums_.at(column + 1, row), x - column);
      }
    }
    return (total_ - inside) / (size * size);
  }

  /// The box round the mask.
  vec2 low{1};
  vec2 high{0};

 private:
  int size_;
  Image<float> sums_;
  float total_ = 0;
};

/// Moves one corner or one edge at a time while the cost falls. Cutting is cheap at first, so that edges can turn past
/// what would hold them. Returns the cost.
float tighten(Outline& outline, const MaskRows& rows, float worth) {
  constexpr std::array<vec2, 8> kMoves{{{1, 0}, {1, 1}, {0, 1}, {-1, 1}, {-1, 0}, {-1, -1}, {0, -1}, {1, -1}}};
  constexpr int kStages = 6;
  constexpr int kMostRounds = 10;
  float best = 0;
  Outline moved;
  for (int stage = 0; stage < kStages; ++stage) {
    const float step = std::ldexp(0.125F, -stage);
    const float price = std::min(worth, 8 * std::pow(4.0F, static_cast<float>(stage)));
    const auto costOf = [&](const Outline& shape) { return areaOf(shape) + price * rows.outside(shape); };
    best = costOf(outline);
    for (int round = 0; round < kMostRounds; ++round) {
      const float before = best;
      for (size_t trial = 0; trial < 2 * outline.size() * kMoves.size(); ++trial) {
        const size_t subject = trial / kMoves.size();
        moved = outline;
        for (size_t i = subject / 2; i <= (subject + 1) / 2; ++i) {
          vec2& corner = moved[i % moved.size()];
          corner = glm::clamp(corner + kMoves[trial % kMoves.size()] * step, 0.0F, 1.0F);
        }
        if (!isConvex(moved)) continue;
        if (const float cost = costOf(moved); cost < best - 1e-5F) {
          best = cost;
          outline = moved;
        }
      }
      if (best == before) break;
    }
  }
  return best;
}

template <typename Value>
void addBlend(const std::vector<Value>& from, size_t card, vec2 at, std::vector<Value>& to) {
  if (from.empty()) return;
  const Value* corners = &from[4 * card];
  // Unlike `mix`, this leaves a value that all four corners share exactly as it is.
  const Value bottom = corners[1] + (corners[2] - corners[1]) * at.x;
  const Value top = corners[0] + (corners[3] - corners[0]) * at.x;
  to.push_back(bottom + (top - bottom) * at.y);
}

}  // namespace

float areaOf(const Outline& outline) {
  float twice = 0;
  for (size_t i = 0; i < outline.size(); ++i) twice += crossOf(outline[i], outline[(i + 1) % outline.size()]);
  return twice / 2;
}

Outlines findOutlines(const Image<uint8_t>& mask, float worth) {
  const MaskRows rows(mask);
  const bool clear = rows.low.x > rows.high.x;
  const vec2 low = clear ? vec2(0) : rows.low;
  const vec2 high = clear ? vec2(1) : rows.high;
  const vec2 middle = (low + high) / 2.0F;
  const Outline box{low, {high.x, low.y}, high, {low.x, high.y}};
  if (clear) return {box, box};

  const vec2 quarter = (high - low) / 4.0F;
  const auto better = [&](Outline first, Outline second) {
    const float firstCost = tighten(first, rows, worth);
    const float secondCost = tighten(second, rows, worth);
    return firstCost <= secondCost ? std::pair(first, firstCost) : std::pair(second, secondCost);
  };
  // Each starts from the box, which cuts nothing, and from a shape that stands on its stalk.
  const auto [coarse, coarseCost] = better(box, {{middle.x, 0}, {1, middle.y}, {middle.x, 1}, {0, middle.y}});
  const auto [fine, fineCost] =
      better({low, {middle.x, low.y}, box[1], high, {middle.x, high.y}, box[3]}, {{middle.x, low.y},
                                                                                  {high.x, low.y + quarter.y},
                                                                                  {high.x, high.y - quarter.y},
                                                                                  {middle.x, high.y},
                                                                                  {low.x, high.y - quarter.y},
                                                                                  {low.x, low.y + quarter.y}});
  return {coarse, fineCost < 0.92F * coarseCost ? fine : coarse};
}

void addCutCard(const Mesh& cards, size_t card, std::span<const vec2> outline, bool mirrored, Mesh& mesh) {
  const auto first = static_cast<uint32_t>(mesh.positions.size());
  for (size_t i = 0; i < outline.size(); ++i) {
    const vec2 inPicture = outline[mirrored ? outline.size() - 1 - i : i];
    const vec2 onCard(mirrored ? 1 - inPicture.x : inPicture.x, inPicture.y);
    addBlend(cards.uvs, card, inPicture, mesh.uvs);
    addBlend(cards.positions, card, onCard, mesh.positions);
    addBlend(cards.normals, card, onCard, mesh.normals);
    addBlend(cards.sway, card, onCard, mesh.sway);
    addBlend(cards.branchPivots, card, onCard, mesh.branchPivots);
    addBlend(cards.twigPivots, card, onCard, mesh.twigPivots);
    addBlend(cards.colours, card, onCard, mesh.colours);
    mesh.normals.back() = unitNormal(mesh.normals.back());
    mesh.sway.back().y = flutterAt(onCard.y);
  }
  // A hexagon is a fat triangle with an ear on each side, which have smaller boxes than a fan's.
  constexpr std::array<uint32_t, 12> kCorners{0, 1, 2, 0, 2, 3};
  constexpr std::array<uint32_t, 12> kEared{0, 2, 4, 0, 1, 2, 2, 3, 4, 4, 5, 0};
  for (const uint32_t corner : std::span(outline.size() == 6 ? kEared : kCorners).first(3 * (outline.size() - 2))) {
    mesh.indices.push_back(first + corner);
  }
}

}  // namespace sylva::bake
