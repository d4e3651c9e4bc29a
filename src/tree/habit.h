#pragma once

#include "tree/options.h"
#include "tree/rotation.h"
#include "tree/skeleton.h"

namespace sylva {

// The pieces of `HabitOptions`. None draws on Ez Tree's random numbers.

inline constexpr uint32_t kStubRings = 5;
inline constexpr int kStubSides = 4;
/// The share of a turn by which shoots best avoid one another.
inline constexpr double kGoldenTurn = 0.3819660112501051;

/// The value at a place from 0 to 1. `profile` must not be empty.
double profileAt(const Profile& profile, double place);

/// Turns `q` by `angle` towards straight up or, if negative, straight down, and no farther.
Quat bentUpwards(const Quat& q, double angle);

/// Swings `q` round its parent's `heading`, `share` of the way to the nearer flank.
Quat flattened(const Quat& q, const dvec3& heading, double share);

/// Rolls a leaf about its stalk, `share` of the way to facing the sky.
Quat facingUp(const Quat& q, double share);

/// Whether site `j` of `count` is among an evenly spread `share` of them, which includes the last.
bool survivesThinning(int j, int count, double share);

/// The last ring of a branch that breaks off after `ring`.
Ring splinterAfter(const Ring& ring);

/// Adds dead branches to the trunk of a grown skeleton.
void addStubs(const TreeOptions& options, Skeleton& skeleton);

}  // namespace sylva
