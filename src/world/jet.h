#pragma once

#include "world/river_course.h"

namespace sylva {

/// Adds a fall's water to a mesh of `Surface::Water`. It leaves the lip freely, and tumbles over the props in its way.
/// Returns the spray at its foot.
shading::Spray addJet(Mesh& mesh, const Lip& lip, const World& world);

}  // namespace sylva
