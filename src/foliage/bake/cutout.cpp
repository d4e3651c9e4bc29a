#include "foliage/bake/cutout.h"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "core/noise.h"
#include "core/parallel.h"

namespace sylva::bake {
namespace {

int scaled(float coverage, float gain) { return std::min(static_cast<int>(std::lrint(coverage * (gain * 255))), 255); }

/// Bilinear reads spread over one cell, ready to be repeated at any gain. They are stored by tap, to vectorise.
class CellReads {
 public:
  /// Taps outside the cell read `neighbours`.
  CellReads(const Image<float>& coverage, ivec2 corner, int side, const Image<uint8_t>& neighbours)
      : count_(side == coverage.width ? 1 << 15 : std::clamp(2 * side * side, 1 << 12, 1 << 14)), rows_(count_, 9) {
    // The cell with a border of one texel, which is kept apart since the gain does not reach it.
    Image<vec2> taps(side + 2, side + 2);
    for (int row = 0; row < side + 2; ++row) {
      const int y = std::clamp(corner.y + row - 1, 0, coverage.width - 1);
      for (int column = 0; column < side + 2; ++column) {
        const int x = std::clamp(corner.x + column - 1, 0, coverage.width - 1);
        const bool inside = x >= corner.x && y >= corner.y && x < corner.x + side && y < corner.y + side;
        taps.at(column, row) = inside ? vec2(coverage.at(x, y), 0) : vec2(0, neighbours.at(x, y));
      }
    }
    for (int i = 0; i < count_; ++i) {
      // A golden-ratio lattice spreads evenly without lining up with the texels.
      const vec2 point = vec2(unitFloat(i * 0x9e3779b9U), (i + 0.5F) / count_) * static_cast<float>(side) + 0.5F;
      const ivec2 first(point);
      const vec2 f = point - vec2(first);
      vec2 sum(0);
      for (int tap = 0; tap < 4; ++tap) {
        const vec2 value = taps.at(first.x + tap % 2, first.y + tap / 2);
        const float weight = (tap % 2 == 0 ? 1 - f.x : f.x) * (tap / 2 == 0 ? 1 - f.y : f.y);
        rows_.at(kept_, kWeights + tap) = weight;
        rows_.at(kept_, kCoverages + tap) = value.x;
        sum += value * weight;
      }
      rows_.at(kept_, kBorder) = sum.y;
      kept_ += sum.x + sum.y > 0;
    }
  }

  [[nodiscard]] float passing(float gain, float cutoff) const {
    if (cutoff <= 0) return 1;
    const float least = 255 * cutoff - 0.001F;
    int passed = 0;
    for (int i = 0; i < kept_; ++i) {
      float value = rows_.at(i, kBorder);
      for (int tap = 0; tap < 4; ++tap)
        value += rows_.at(i, kWeights + tap) * scaled(rows_.at(i, kCoverages + tap), gain);
      passed += value >= least;
    }
    return static_cast<float>(passed) / count_;
  }

  /// Strides out along the gain's logarithm until it has passed the answer, and then bisects.
  [[nodiscard]] float gainFor(float share, float cutoff) const {
    float exponent = 0;
    float stride = 0.125F;
    float lastExcess = 0;
    bool bracketed = false;
    for (int step = 0; step < 16 && std::abs(exponent) < 8; ++step) {
      const float excess = passing(std::exp2(exponent), cutoff) - share;
      if (std::abs(excess) <= 0.004F * share) break;
      bracketed = bracketed || excess * lastExcess < 0;
      stride *= bracketed ? 0.5F : 2;
      exponent += excess > 0 ? -stride : stride;
      lastExcess = excess;
    }
    return std::exp2(exponent);
  }

 private:
  static constexpr int kWeights = 0;
  static constexpr int kCoverages = 4;
  static constexpr int kBorder = 8;

  int count_;
  /// The reads that meet anything.
  int kept_ = 0;
  Image<float> rows_;
};

Image<float> coverageOf(const Canvas& canvas) {
  Image<float> coverage(canvas.width, canvas.height);
  std::ranges::transform(canvas.pixels, coverage.pixels.begin(), &Texel::coverage);
  return coverage;
}

Image<uint8_t> plainCutout(const Image<float>& coverage) {
  Image<uint8_t> cutout(coverage.width, coverage.height);
  std::ranges::transform(coverage.pixels, cutout.pixels.begin(), [](float value) { return scaled(value, 1); });
  return cutout;
}

}  // namespace

CutoutMips::CutoutMips(const Canvas& full, float cutoff, int cells) : cutoff_(cutoff), shares_(cells, cells) {
  const int side = full.width / cells;
  const Image<float> coverage = coverageOf(full);
  const Image<uint8_t> plain = plainCutout(coverage);
  parallelFor(shares_.pixels.size(), [&](int cell) {
    const ivec2 corner = ivec2(cell % cells, cell / cells) * side;
    double sum = 0;
    for (int y = 0; y < side; ++y) {
      const uint8_t* row = &plain.at(corner.x, corner.y + y);
      sum += std::accumulate(row, row + side, 0);
    }
    auto share = static_cast<float>(sum / (255.0 * side * side));
    if (cutoff != 0.5F) {
      const CellReads reads(coverage, corner, side, plain);
      share += reads.passing(1, cutoff) - reads.passing(1, 0.5F);
    }
    shares_.pixels[cell] = cutoff > 0 ? std::clamp(share, 0.0F, 1.0F) : 1;
  });
}

Image<uint8_t> CutoutMips::of(const Canvas& level) const {
  const Image<float> coverage = coverageOf(level);
  Image<uint8_t> cutout = plainCutout(coverage);
  const int cells = shares_.width;
  const int side = level.width / cells;
  if (side <= 1) return cutout;
  // Small cells read much of their neighbours, whose gains change too.
  const int passes = cells == 1 || side > 8 ? 1 : side > 4 ? 2 : 3;
  for (int pass = 0; pass < passes; ++pass) {
    const Image<uint8_t> neighbours = cutout;
    parallelFor(shares_.pixels.size(), [&](int cell) {
      const ivec2 corner = ivec2(cell % cells, cell / cells) * side;
      const float gain = CellReads(coverage, corner, side, neighbours).gainFor(shares_.pixels[cell], cutoff_);
      for (int y = corner.y; y < corner.y + side; ++y) {
        for (int x = corner.x; x < corner.x + side; ++x) {
          cutout.at(x, y) = static_cast<uint8_t>(scaled(coverage.at(x, y), gain));
        }
      }
    });
  }
  return cutout;
}

float CutoutMips::share() const {
  return std::accumulate(shares_.pixels.begin(), shares_.pixels.end(), 0.0F) / shares_.pixels.size();
}

}  // namespace sylva::bake
