#pragma once

#include "world/water_field.h"

namespace sylva {

/// Adds the water's surface and its falls' jets as one model and instance, and their sprays.
void addWater(World& world, const WaterField& field);

}  // namespace sylva
