#include "tree/census.h"

#include <algorithm>
#include <cmath>

#include "core/error.h"
#include "tree/habit.h"
#include "tree/rotation.h"
#include "tree/trellis.h"

namespace sylva {
namespace {

/// A count that an option sets. `level` is negative for an option that is not a table.
struct Count {
  std::string_view name;
  int level = -1;
  double value = 0;

  [[nodiscard]] std::string key() const { return level < 0 ? std::string(name) : fmt::format("{}.{}", name, level); }
};

/// Counts in doubles, which absurd options cannot wrap round.
class Counter {
 public:
  Counter(const TreeOptions& options, std::string_view source) : options_(options), source_(source) {}

  Census count() {
    if (!(options_.branch.levels <= 3)) {
      throw Error("{}: branch.levels is {}, but a tree has at most 3; use 0 to 3", source_, options_.branch.levels);
    }
    countBranches(0, 0, 1);
    const double stubs = std::max(options_.habit.stubs.count, 0);
    branches_ += stubs;
    rings_ += stubs * kStubRings;
    barkVertices_ += stubs * kStubRings * (kStubSides + 1);
    const double plant = barkVertices_ + leaves_ * 4 * options_.leaves.cardsPerLeaf();
    const double bars = trellisVertexCount(options_.trellis);
    if (!(plant + bars <= kMaxTreeVertices)) {
      throw Error("{}: the tree would have {:.10g} vertices, and the limit is {}; {}", source_, plant + bars,
                  kMaxTreeVertices,
                  plant > bars ? fmt::format("lower {}, which is {}, or another count", largest_.key(), largest_.value)
                               : "raise trellis.spacing, or lower trellis.width and trellis.height");
    }
    return {static_cast<size_t>(branches_), static_cast<size_t>(rings_), static_cast<size_t>(leaves_)};
  }

 private:
  /// Adds `number` branches of `level`, with the sections and sides of `shapeLevel`, and all that grows from them.
  void countBranches(int level, int shapeLevel, double number) {
    const BranchOptions& branch = options_.branch;
    const double sections = noted({"branch.sections", shapeLevel, branch.sections[shapeLevel]});
    if (!(sections >= 1)) {
      throw Error("{}: branch.sections.{} is {}, but a branch needs a section; use 1 or more", source_, shapeLevel,
                  sections);
    }
    const double sides =
        std::max(3.0, roundHalfUp(noted({"branch.segments", shapeLevel, branch.segments[shapeLevel]})));
    const double rings = number * (std::floor(sections) + 1);
    branches_ += number;
    rings_ += rings;
    barkVertices_ += rings * (sides + 1);
    if (options_.evergreen() && options_.habit.tipLeaves) leaves_ += number;

    if (level < branch.levels) {
      if (options_.deciduous()) countBranches(level + 1, shapeLevel, number);
      const double children = whole({"branch.children", level, branch.children[level]});
      if (children > 0) countBranches(level + 1, level + 1, number * children);
      return;
    }
    if (options_.deciduous()) leaves_ += number;
    if (level == branch.levels) leaves_ += number * whole({"leaves.count", -1, options_.leaves.count});
  }

  double noted(const Count& count) {
    if (count.value > largest_.value) largest_ = count;
    return count.value;
  }

  double whole(const Count& count) {
    if (count.value <= 0) return 0;
    if (count.value != std::floor(count.value)) {
      throw Error("{}: {} is {}, but it must be a whole number; use {} or {}", source_, count.key(), count.value,
                  std::floor(count.value), std::ceil(count.value));
    }
    return noted(count);
  }

  const TreeOptions& options_;
  std::string_view source_;
  double branches_ = 0;
  double rings_ = 0;
  double leaves_ = 0;
  double barkVertices_ = 0;
  Count largest_;
};

}  // namespace

Census takeCensus(const TreeOptions& options, std::string_view source) { return Counter(options, source).count(); }

}  // namespace sylva
