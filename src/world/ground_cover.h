#pragma once

#include "world/forest_floor.h"

namespace sylva {

/// Cover that is drawn less far than this is too small to colour the distance, or to shade the probes.
inline constexpr float kLeastReachOfPlants = 50;

/// Fills `world.cover` and `Ground::coverLook` from the scene's rules, and adds their models.
void planGroundCover(World& world, const Scene& scene, const Survey& survey, const Image<Site>& floor);

/// The plants whose cells lie in a box of the map: the very ones that the GPU sows there. A `stride` takes only
/// one cell in so many, each way.
std::vector<Instance> sowGroundCover(const Ground& ground, const Cover& cover, vec2 low, vec2 high, int stride = 1);

/// Once the ground has its textures: stones and twigs keep their own colours, and take the grain of its rock.
void dressClutter(World& world);

}  // namespace sylva
