#pragma once

#include "foliage/canvas.h"

namespace sylva::bake {

/// Makes the mips of a cutout, so that each passes its cutoff as often as the full picture does (Castaño 2010).
class CutoutMips {
 public:
  /// An atlas has `cells` pictures along each side, a power of two, and each keeps its own share.
  CutoutMips(const Canvas& full, float cutoff, int cells);

  /// The cutout for one level of the canvas. Read bilinearly and clamped, it passes `share()` of the time. A level
  /// with one texel or less for each cell cannot, and is the plain mean.
  [[nodiscard]] Image<uint8_t> of(const Canvas& level) const;

  /// The mean coverage, plus what a cutoff other than one half adds to the full picture or takes from it.
  [[nodiscard]] float share() const;

 private:
  float cutoff_;
  Image<float> shares_;
};

}  // namespace sylva::bake
