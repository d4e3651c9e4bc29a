#pragma once

#include <span>

#include "foliage/prop_model.h"
#include "world/stands.h"

namespace sylva {

inline constexpr int kPropVariants = 6;
inline constexpr size_t kMaxProps = 300'000;

/// The models of a scene's props. They hold no textures, and their materials index `World::textures`.
struct PropStock {
  /// For each rule, at least one.
  std::vector<std::vector<PropModel>> rules;
  std::vector<PropModel> bridges;
};

/// The ground that a prop hides: all within `radius` of a line on the map.
struct PropFootprint {
  vec2 from;
  vec2 to;
  float radius;
};

/// An `Error` if the scene asks for more than `kMaxProps`. It needs no model.
void checkPropCount(const Scene& scene, const Survey& survey);

/// Adds the models and instances of the scene's props and bridges. They make way for trees, and no tree for them.
std::vector<PropFootprint> addProps(World& world, const Scene& scene, PropStock stock, const Survey& survey,
                                    std::span<const PlantedTree> trees);

}  // namespace sylva
