#pragma once

#include <vector>

#include "render/probes/layout.h"
#include "render/probes/specks.h"
#include "world/cell_grid.h"

namespace sylva::render {

/// Makes the canopy of any tile that the probes can come to. It copies what it needs of the world.
class CanopyMaker {
 public:
  CanopyMaker(const World& world, const ProbePlan& plan);

  /// `tile` counts from the world's origin. Any number of threads may call it.
  void make(ivec2 tile, shading::CanopyTile& canopy) const;

  [[nodiscard]] const Ground& ground() const { return ground_; }

 private:
  shading::ProbeGrid grid_;
  Ground ground_;
  std::vector<Cover> cover_;
  /// Of each model, and how far they lie from its foot.
  std::vector<std::vector<Speck>> specks_;
  std::vector<float> reaches_;
  /// The trees that reach into each tile.
  CellGrid tiles_;
  std::vector<Instance> trees_;
  std::vector<std::vector<uint32_t>> visitors_;
};

}  // namespace sylva::render
