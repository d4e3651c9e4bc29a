#pragma once

#include "core/noise.h"
#include "studio/view/site.h"
#include "studio/work/change.h"

namespace sylva::studio {

/// Plants and removes trees. `scene` is the one being edited, which the site may not have caught up with.
struct Brush {
  float radius = 3;
  /// Trees a hectare.
  float density = 400;

  /// Adds to `trees` wherever the disc has room, off paths and out of water.
  Changes plant(const Site& site, const Scene& scene, const Species& species, vec2 centre, Random& random) const;
  /// Takes from `trees`, and adds the disc to `felled` if anything stood in it.
  [[nodiscard]] Changes remove(const Site& site, const Scene& scene, vec2 centre) const;
};

}  // namespace sylva::studio
