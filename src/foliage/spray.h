#pragma once

#include <vector>

#include "core/image.h"
#include "foliage/sprig.h"

namespace sylva {

/// How a species' twigs fork. Lengths are in metres and angles in radians.
struct Branching {
  /// From one fork to the next.
  float internode;
  /// Side shoots stand in pairs, or else alternate.
  bool opposite = false;
  float angle;
  /// A side branch's length, as a share of what its parent has left to grow.
  float ratio;
  /// How much a twig zigzags at each fork, turns forward over its length, and leaves the card's plane.
  float crook;
  float sweep;
  float depth;
  /// How near a twig comes to another before it may stop, and how often it does.
  float room;
  float shyness = 0.6F;
  /// How far from its tip a twig keeps its foliage, and how far that reaches beyond the tip.
  float leafyLength;
  float leafReach;
  float twigRadius;
  /// This year's wood, and old wood.
  vec3 twigColour;
  vec3 boughColour;
  float budLength;
  vec3 budColour;
};

/// A twig from one fork to the next.
struct Shoot {
  Curve path;
  /// The shoot that it grows from; -1 for the foot.
  int parent;
  /// How much of its twig lies beyond it; 0 at a tip.
  float fromTip;
  /// About -1..1, and alike on shoots of one branch: for colour.
  float tone;
  /// Foliage goes first where this is least.
  float shade;
};

/// The wood of a sprig, and the account of how much of the card its foliage covers. It grows more twigs than the card
/// needs. Those that get no foliage are shed, as a tree sheds its shaded ones, which leaves clumps and gaps.
class Spray {
 public:
  Spray(const Branching& branching, float width, Random& random);

  /// The shoots young enough to bear foliage, the sunniest first.
  [[nodiscard]] std::vector<const Shoot*> leafyShoots() const;

  /// Keeps a shoot, and all the wood that carries it. Returns those that were not kept before.
  std::vector<const Shoot*> keep(const Shoot& shoot);

  /// Whether a point is inside the convex outline that the whole sprig keeps to.
  [[nodiscard]] bool holds(vec2 point) const;

  /// Counts an ellipse, given by its centre and two half-axes, as covered to `opacity`.
  void cover(vec2 centre, vec2 along, vec2 across, float opacity);
  [[nodiscard]] float coverAt(vec2 point) const;
  [[nodiscard]] float coverage() const { return covered_ / cover_.pixels.size(); }

  /// Appends the wood that was kept, with no detail much finer than `grain`.
  void addWood(Mesh& mesh, const Grain& grain) const;

 private:
  struct Twig;

  void grow(const Twig& twig, std::vector<Twig>& waiting, Image<int>& owners, Random& random);
  void fork(const Twig& twig, size_t first, std::vector<Twig>& waiting, Random& random) const;
  [[nodiscard]] float reachFrom(const vec3& start, const vec3& heading) const;
  [[nodiscard]] ivec2 cellOf(vec2 point, int cells) const;

  Branching branching_;
  float width_;
  uint32_t clumpSeed_;
  std::vector<Shoot> shoots_;
  /// For each shoot, how many kept shoots it carries, with itself.
  std::vector<int> loads_;
  Image<float> cover_;
  float covered_ = 0;
};

/// A shoot that leaves `start` along `heading` and bends by about `bend` of its length.
Curve shootFrom(const vec3& start, const vec3& heading, float length, const vec3& bend);

/// `heading` turned anticlockwise in the plane of the card.
vec3 turned(const vec3& heading, float angle);

}  // namespace sylva
