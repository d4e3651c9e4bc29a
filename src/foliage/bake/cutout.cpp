#include "foliage/bake/cutout.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>

#include "core/noise.h"
#include "core/parallel.h"

namespace sylva {
namespace {

float scaled(float coverage, float gain) { return static_cast<int>(std::min(coverage * gain, 1.0F) * 255 + 0.5F); }

/// Bilinear reads spread over one cell, ready to be repeated at any gain. They are stored by tap, to vectorise.
class CellReads {
 public:
  /// Taps outside the cell read `neighbours`.
  CellReads(const Canvas& canvas, ivec2 corner, int side, const Image<uint8_t>& neighbours)
      : count_(std::clamp(4 * side * side, side == canvas.width ? 1 << 14 : 1 << 11, 1 << 15)) {
    for (uint32_t i = 0; i < count_; ++i) {
      // A golden-ratio lattice spreads evenly without lining up with the texels.
      const vec2 point = vec2(unitFloat(i * 0x9e3779b9U), (i + 0.5F) / count_) * static_cast<float>(side) + 0.5F;
      const ivec2 next(point);
      const vec2 f = point - vec2(next);
      const vec4 weights = vec4(1 - f.x, f.x, 1 - f.x, f.x) * vec4(1 - f.y, 1 - f.y, f.y, f.y);
      vec4 inside(0);
      float outside = 0;
      for (int tap = 0; tap < 4; ++tap) {
        const int x = std::clamp(corner.x + next.x - 1 + tap % 2, 0, canvas.width - 1);
        const int y = std::clamp(corner.y + next.y - 1 + tap / 2, 0, canvas.width - 1);
        if (x >= corner.x && y >= corner.y && x < corner.x + side && y < corner.y + side) {
          inside[tap] = canvas.at(x, y).coverage;
        } else {
          outside += weights[tap] * neighbours.at(x, y);
        }
      }
      if (inside == vec4(0) && outside == 0) continue;
      outside_.push_back(outside);
      for (int tap = 0; tap < 4; ++tap) {
        weights_[tap].push_back(weights[tap]);
        coverages_[tap].push_back(inside[tap]);
      }
    }
  }

  [[nodiscard]] float passing(float gain, float cutoff) const {
    if (cutoff <= 0) return 1;
    const float least = 255 * cutoff - 0.001F;
    int passed = 0;
    for (size_t i = 0; i < outside_.size(); ++i) {
      float value = outside_[i];
      for (int tap = 0; tap < 4; ++tap) value += weights_[tap][i] * scaled(coverages_[tap][i], gain);
      passed += value >= least;
    }
    return static_cast<float>(passed) / count_;
  }

  /// A bisection of the gain's logarithm, between 1/256 and 256.
  [[nodiscard]] float gainFor(float share, float cutoff) const {
    float gain = 1;
    for (int step = 0; step < 13; ++step) {
      const float excess = passing(gain, cutoff) - share;
      if (std::abs(excess) <= 0.004F * share) break;
      gain *= std::exp2(std::ldexp(excess > 0 ? -4.0F : 4.0F, -step));
    }
    return gain;
  }

 private:
  uint32_t count_;
  std::vector<float> outside_;
  std::array<std::vector<float>, 4> weights_;
  std::array<std::vector<float>, 4> coverages_;
};

Image<uint8_t> plainCutout(const Canvas& canvas) {
  Image<uint8_t> cutout(canvas.width, canvas.height);
  std::ranges::transform(canvas.pixels, cutout.pixels.begin(),
                         [](const Texel& texel) { return static_cast<uint8_t>(scaled(texel.coverage, 1)); });
  return cutout;
}

}  // namespace

CutoutMips::CutoutMips(const Canvas& full, float cutoff, int cells) : cutoff_(cutoff), shares_(cells, cells) {
  const int side = full.width / cells;
  const Image<uint8_t> plain = plainCutout(full);
  parallelFor(shares_.pixels.size(), [&](int cell) {
    const ivec2 corner = ivec2(cell % cells, cell / cells) * side;
    double sum = 0;
    for (int y = 0; y < side; ++y) {
      const uint8_t* row = &plain.at(corner.x, corner.y + y);
      sum += std::accumulate(row, row + side, 0);
    }
    auto share = static_cast<float>(sum / (255.0 * side * side));
    if (cutoff != 0.5F) {
      const CellReads reads(full, corner, side, plain);
      share += reads.passing(1, cutoff) - reads.passing(1, 0.5F);
    }
    shares_.pixels[cell] = cutoff > 0 ? std::clamp(share, 0.0F, 1.0F) : 1;
  });
}

Image<uint8_t> CutoutMips::of(const Canvas& level) const {
  Image<uint8_t> cutout = plainCutout(level);
  const int cells = shares_.width;
  const int side = level.width / cells;
  if (side <= 1) return cutout;
  // Small cells read much of their neighbours, whose gains change too.
  const int passes = cells > 1 && side <= 16 ? 3 : 1;
  for (int pass = 0; pass < passes; ++pass) {
    const Image<uint8_t> neighbours = cutout;
    parallelFor(shares_.pixels.size(), [&](int cell) {
      const ivec2 corner = ivec2(cell % cells, cell / cells) * side;
      const float gain = CellReads(level, corner, side, neighbours).gainFor(shares_.pixels[cell], cutoff_);
      for (int y = corner.y; y < corner.y + side; ++y) {
        for (int x = corner.x; x < corner.x + side; ++x) {
          cutout.at(x, y) = static_cast<uint8_t>(scaled(level.at(x, y).coverage, gain));
        }
      }
    });
  }
  return cutout;
}

float CutoutMips::share() const {
  return std::accumulate(shares_.pixels.begin(), shares_.pixels.end(), 0.0F) / shares_.pixels.size();
}

}  // namespace sylva
