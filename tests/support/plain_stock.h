#pragma once

#include "tree/generator.h"
#include "world/species.h"

namespace sylva::test {

/// A scene's trees at full detail and with nothing baked: quick, and enough to say where things stand.
inline TreeStock plainStock(const Scene& scene, Warnings& warnings) {
  TreeStock stock(scene.species.size());
  TreeGenerator generator;
  for (size_t i = 0; i < stock.size(); ++i) {
    for (const TreeOptions& options : optionsOfSeeds(scene, i, warnings)) {
      generator.grow(options, "test", warnings);
      const TreeLevel level = generator.mesh();
      TreeModel& tree = stock[i].emplace_back();
      tree.model.levels = {{{{level.bark, 0}, {level.leaves, 1}, {level.trellis, 0}}}};
      tree.materials = {{.surface = Surface::Bark}, {.surface = Surface::Leaf}};
      tree.trunk = generator.trunk();
    }
  }
  return stock;
}

}  // namespace sylva::test
