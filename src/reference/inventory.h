#pragma once

#include <deque>
#include <span>
#include <vector>

#include "world/world.h"

namespace sylva::reference {

/// All that the reference traces: a world's instances at their finest, with the meshes, plants and sprigs that the
/// frame makes as it goes. The world must outlive it.
class Inventory {
 public:
  /// Ground cover is sown to its reach about each of `eyes`, or everywhere if there are none. Trees near them have real
  /// leaves, if the world has their sprigs.
  Inventory(const World& world, std::span<const vec3> eyes);

  /// These begin with the world's.
  std::vector<std::span<const ModelPart>> models;
  std::vector<Instance> instances;

 private:
  void addCover(const World& world, std::span<const vec3> eyes);
  void addRealLeaves(const World& world, uint32_t model, std::span<const vec3> eyes);

  std::deque<std::vector<ModelPart>> made_;
};

}  // namespace sylva::reference
