#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "core/error.h"
#include "tree/capsule.h"
#include "tree/census.h"
#include "tree/detail.h"
#include "tree/options.h"
#include "tree/skeleton.h"
#include "tree/wood.h"

namespace sylva {

/// Rises whenever the same options give another mesh.
inline constexpr int kGeneratorVersion = 3;

/// Options -> skeleton -> meshes at any detail. It can be reused; its const functions may run on several threads.
class TreeGenerator {
 public:
  /// Grows the skeleton that the other functions use. Options that have no tree, or too large a one, throw an Error
  /// and leave the generator empty. Errors and warnings begin with `source`: the file or preset that the options came
  /// from.
  void grow(const TreeOptions& options, std::string_view source, Warnings& warnings);

  /// In the realistic style, whatever the options' own.
  [[nodiscard]] TreeLevel mesh(const MeshDetail& detail = {}) const;

  /// A level for each detail, finest first. No level's error is below that of the one before.
  [[nodiscard]] std::vector<TreeLevel> meshLevels(std::span<const MeshDetail> details) const;

  /// For `meshLevels`: at most 7 details, from full down to about 100 triangles, that all cover about as much.
  [[nodiscard]] std::vector<MeshDetail> forestDetails() const;

  /// How many triangles `mesh` would give the bark, without meshing it.
  [[nodiscard]] size_t barkTriangleCount(const MeshDetail& detail) const;

  /// The three levels of the LowPoly style, finest first.
  [[nodiscard]] std::vector<TreeLevel> lowPolyLevels() const;

  /// In metres: the side of equal cards that would have the same area in all. Production's are within 15 % of it.
  [[nodiscard]] float cardSize() const;

  [[nodiscard]] TrunkCapsule trunk() const;

  [[nodiscard]] const Skeleton& skeleton() const { return skeleton_; }

 private:
  TreeOptions options_;
  Skeleton skeleton_;
  /// Production only.
  Wood wood_;
};

}  // namespace sylva
