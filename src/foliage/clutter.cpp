#include "foliage/clutter.h"

#include <algorithm>

#include "foliage/leaf.h"
#include "foliage/plant_parts.h"
#include "foliage/seasons.h"

namespace sylva {
namespace {

/// One level of a patch: how many of its things are kept, how plainly they are drawn, and what that alone loses.
struct Simplification {
  size_t count;
  int plainness;
  float error;
};

/// A thing has a `width()` and an `addTo(mesh, plainness)`. The narrowest are the first to go.
template <typename Thing>
std::vector<CoverLevel> levelsOf(std::vector<Thing> things, std::initializer_list<Simplification> steps) {
  std::ranges::stable_sort(things, std::greater{}, &Thing::width);
  std::vector<CoverLevel> levels;
  for (const Simplification& step : steps) {
    Mesh mesh;
    for (size_t i = 0; i < std::min(step.count, things.size()); ++i) things[i].addTo(mesh, step.plainness);
    float error = 0;
    if (!levels.empty()) {
      matchColour(mesh, meanColour(levels[0].mesh), 1);
      error = std::max(
          {step.error, step.count < things.size() ? things[step.count].width() : 0, 1.2F * levels.back().error});
    }
    levels.push_back({std::move(mesh), error});
  }
  return levels;
}

constexpr size_t kAll = 1000;

vec3 placeInPatch(int index, float radius, Random& random) {
  return spreadInDisc(index, radius, 0) + jitter(random) * vec3(0.07F, 0, 0.07F);
}

void addFacet(Mesh& mesh, const std::array<vec3, 3>& corners, const std::array<vec3, 3>& colours) {
  const vec3 normal = glm::normalize(glm::cross(corners[1] - corners[0], corners[2] - corners[0]));
  for (size_t i = 0; i < 3; ++i) {
    mesh.indices.push_back(mesh.positions.size());
    addVertex(mesh, corners[i], normal, colours[i]);
  }
}

/// Gives the last triangles corners of their own, with normals that lean towards their faces'.
void sharpen(Mesh& mesh, size_t firstVertex, size_t firstIndex) {
  const Mesh smooth = mesh;
  for (std::vector<vec3>* stream : {&mesh.positions, &mesh.normals, &mesh.colours}) stream->resize(firstVertex);
  mesh.uvs.resize(firstVertex);
  mesh.indices.resize(firstIndex);
  for (size_t i = firstIndex; i < smooth.indices.size(); i += 3) {
    const auto corners = [&](const std::vector<vec3>& stream) {
      return std::array{stream[smooth.indices[i]], stream[smooth.indices[i + 1]], stream[smooth.indices[i + 2]]};
    };
    addFacet(mesh, corners(smooth.positions), corners(smooth.colours));
    for (size_t corner = 0; corner < 3; ++corner) {
      vec3& normal = mesh.normals[mesh.indices[i + corner]];
      normal = glm::normalize(normal + 0.5F * smooth.normals[smooth.indices[i + corner]]);
    }
  }
}

/// A length of wood between two forks or breaks.
struct Stick {
  Curve path;
  vec2 radius;
  vec3 colour;
  uint32_t seed;

  [[nodiscard]] float width() const { return 2 * radius.x; }

  void addTo(Mesh& mesh, int plainness) const {
    const bool stout = radius.x > 0.005F;
    const int rings = plainness == 0 ? (stout ? 3 + static_cast<int>(900 * radius.x) : 3) : plainness == 1 ? 2 : 1;
    const int sides = plainness == 0 && stout ? 6 : 3;
    const vec3 side = glm::normalize(glm::cross(path.end - path.start, kSkyward));
    const size_t first = mesh.positions.size();
    vec3 kink(0);
    for (int ring = 0; ring < rings; ++ring) {
      const float t = ring / (rings - (plainness == 0 ? 0.85F : 0.4F));
      Random knot(hash(seed, ring));
      const float crook = 0.2F * glm::distance(path.start, path.end) / static_cast<float>(std::max(rings, 5));
      if (ring > 0) kink = 0.6F * kink + jitter(knot) * vec3(1, 0.3F, 1) * crook;
      const float girth = glm::mix(radius.x, radius.y, t) * (knot.unit() < 0.15F ? 1.25F : 1);
      for (int corner = 0; corner < sides; ++corner) {
        const vec2 turn = unitAt(2 * kPi * corner / sides + 0.52F) * girth * knot.between(0.78F, 1.18F);
        const vec3 out = side * turn.x + glm::cross(path.heading(t), side) * turn.y;
        // Lichen, and pale wood where the bark has gone.
        const vec3 bark = knot.unit() < 0.15F ? vec3(0.13F, 0.135F, 0.09F) : colour * knot.between(0.3F, 1.35F);
        addVertex(mesh, path.at(t) + kink + out, out, bark);
      }
    }
    addVertex(mesh, path.end + kink, kSkyward, 1.4F * colour);
    joinDome(mesh, rings, sides);
    const vec3 broken = vec3(0.16F, 0.115F, 0.07F);
    for (int i = 1; plainness < 2 && i + 1 < sides; ++i) {
      addFacet(mesh, {mesh.positions[first], mesh.positions[first + i + 1], mesh.positions[first + i]},
               {broken, broken, broken});
    }
  }
};

void addBranch(std::vector<Stick>& sticks, const vec3& start, float angle, float length, float radius,
               const vec3& colour, int forks, Random& random) {
  vec3 end = start + levelAt(angle) * length;
  end.y = 0.6F * radius + 0.22F * std::min(length, 0.3F) * std::pow(random.unit(), 3.0F);
  vec3 control = (start + end) / 2.0F + levelAt(angle + kPi / 2) * (length * random.between(-0.16F, 0.16F));
  control.y += length * random.between(0, 0.06F);
  const Stick stick{{start, control, end}, {radius, 0.55F * radius}, colour, random.bits()};
  sticks.push_back(stick);
  for (int i = 0; i < forks; ++i) {
    const float t = (i + random.between(0.6F, 1.2F)) / (forks + 1);
    const float turn = (i % 2 == 0 ? 1.0F : -1.0F) * random.between(0.45F, 0.95F);
    const float share = random.between(0.25F, 0.65F) * (1 - 0.4F * t);
    addBranch(sticks, stick.path.at(t), angle + turn, length * share, std::max(0.5F * radius, 0.0014F), colour,
              forks > 2 && share > 0.3F ? 2 : 0, random);
  }
}

struct Cone {
  vec3 centre;
  vec3 along;
  float length;
  float radius;
  /// A pine's scales gape, and a spruce's lie like tiles.
  bool open;
  vec3 colour;

  [[nodiscard]] float width() const { return 2 * radius; }

  /// On its surface, or `depth` of the way out to it.
  [[nodiscard]] vec3 at(float t, float angle, float depth) const {
    const vec3 side = glm::cross(kSkyward, along);
    const float girth =
        std::pow(std::sin(kPi * (0.06F + 0.88F * std::pow(t, open ? 0.65F : 0.85F))), open ? 0.8F : 0.45F);
    return centre + along * (length * (t - 0.5F)) +
           (side * std::cos(angle) + kSkyward * std::sin(angle)) * (radius * girth * depth);
  }

  void addScale(Mesh& mesh, float t, float angle, float tone) const {
    const float rise = open ? 0.1F : 0.11F;
    const float half = open ? 0.36F : 0.62F;
    const vec3 root = at(std::max(t - rise, 0.0F), angle, open ? 0.2F : 0.72F);
    const vec3 left = at(t, angle - half, 0.88F);
    const vec3 right = at(t, angle + half, 0.88F);
    const vec3 tip = at(t, angle, 1.1F) + along * (length * (open ? -0.03F : 0.05F));
    const vec3 dark = 0.35F * colour;
    const vec3 pale = colour * tone;
    addFacet(mesh, {root, tip, left}, {dark, 1.5F * pale, pale});
    addFacet(mesh, {root, right, tip}, {dark, pale, 1.5F * pale});
    addFacet(mesh, {left, tip, right}, {pale, 1.5F * pale, pale});
    if (open) addFacet(mesh, {root, left, right}, {dark, 0.7F * pale, 0.7F * pale});
  }

  void addTo(Mesh& mesh, int plainness) const {
    const int rings = plainness < 2 ? 3 : 1;
    const int sides = plainness < 2 ? 5 : 3;
    const float depth = plainness > 0 ? 1 : open ? 0.5F : 0.8F;
    const size_t first = mesh.positions.size();
    for (int ring = 0; ring < rings; ++ring) {
      for (int corner = 0; corner < sides; ++corner) {
        addVertex(mesh, at(0.12F + 0.3F * ring, 2 * kPi * corner / sides + kPi / 2, depth), kSkyward,
                  colour * ((ring + corner) % 2 == 0 ? 0.3F : 0.55F));
      }
    }
    addVertex(mesh, at(1, 0, 0), kSkyward, 0.5F * colour);
    joinDome(mesh, rings, sides);
    for (int i = 0; i < sides; ++i) {
      addFacet(mesh, {at(0, 0, 0), mesh.positions[first + (i + 1) % sides], mesh.positions[first + i]},
               {0.5F * colour, 0.5F * colour, 0.5F * colour});
    }
    const int scales = plainness > 0 ? 0 : open ? 46 : 98;
    for (int i = 0; i < scales; ++i) {
      const float angle = kGoldenAngle * i;
      if (std::sin(angle) > -0.7F) addScale(mesh, (i + 2.0F) / (scales + 2), angle, 0.8F + 0.4F * unitFloat(hash(i)));
    }
  }
};

struct Stone {
  vec3 centre;
  float radius;
  vec3 colour;
  uint32_t seed;

  [[nodiscard]] float width() const { return 1.4F * radius; }

  void addTo(Mesh& mesh, int plainness) const {
    Random random(seed);
    const vec3 along = levelAt(random.between(0, 2 * kPi));
    const vec3 across = glm::cross(kSkyward, along) * random.between(0.6F, 0.9F);
    const vec3 up = kSkyward * random.between(0.5F, 0.8F);
    // A ball with slices broken off it: each is a normal over its distance from the centre.
    std::array<vec3, 10> breaks{};
    for (vec3& slice : breaks) {
      slice = glm::normalize(jitter(random) + 0.4F * kSkyward);
      slice /= random.between(0.42F, 0.8F);
    }
    const int rings = plainness > 0 ? 3 - plainness : radius > 0.028F ? 5 : 2;
    const int sides = plainness > 0 ? 6 - plainness : radius > 0.028F ? 13 : 6;
    const size_t first = mesh.positions.size();
    for (int i = 0; i <= rings * sides; ++i) {
      const int ring = i / sides;
      const vec2 profile = unitAt(glm::mix(-0.15F, kPi / 2, static_cast<float>(ring) / rings));
      vec3 point = levelAt(-2 * kPi * (i % sides) / sides) * profile.x + kSkyward * profile.y;
      float beyond = 0.85F;
      for (const vec3& slice : breaks) beyond = std::max(beyond, glm::dot(slice, point));
      point /= beyond * random.between(0.96F, 1.04F);
      // Earth stains the foot.
      const vec3 stain = glm::mix(vec3(0.42F, 0.38F, 0.26F), vec3(1), glm::smoothstep(-0.1F, 0.4F, point.y));
      addVertex(mesh, centre + (along * point.x - across * point.z + up * point.y) * (1.3F * radius), kSkyward,
                colour * stain * random.between(0.6F, 1.35F));
    }
    const size_t firstIndex = mesh.indices.size();
    joinDome(mesh, rings, sides);
    sharpen(mesh, first, firstIndex);
  }
};

struct DeadLeaf {
  const LeafShape* shape;
  Lamina leaf;
  uint32_t seed;

  /// It lies nearly flat, on litter of its own colour: what shows of it is the height that it curls to.
  [[nodiscard]] float width() const { return 0.3F * glm::length(leaf.midrib); }

  void addTo(Mesh& mesh, int plainness) const {
    const size_t first = mesh.positions.size();
    Random random(seed);
    if (plainness <= 0) {
      Lamina drawn = leaf;
      if (plainness < 0) drawn.detail *= 2.2F;
      addLeaf(mesh, *shape, drawn, random);
      dropSlivers(mesh, 1e-6F);
    } else {
      Blade blade = oval(leaf.base, leaf.midrib, 2 * shape->halfWidth * glm::length(leaf.midrib),
                         plainness == 1 ? 4 : 2, leaf.colour);
      blade.across = glm::normalize(glm::cross(leaf.midrib, leaf.facing));
      addBlade(mesh, blade);
    }
    const std::span<vec3> points = std::span(mesh.positions).subspan(first);
    const float lift = 0.003F - std::ranges::min(points, {}, [](const vec3& point) { return point.y; }).y;
    for (size_t i = first; i < mesh.positions.size(); ++i) {
      mesh.positions[i].y += lift;
      mesh.colours[i] *= random.between(0.62F, 1.3F);
      mesh.sway.emplace_back(0, 1, 0, std::min(0.7F + 12 * mesh.positions[i].y, 1.0F));
    }
  }
};

}  // namespace

std::vector<CoverLevel> dropTwigs(Random& random, int variant) {
  constexpr std::array<vec3, 3> kColours{{{0.04F, 0.032F, 0.024F}, {0.07F, 0.054F, 0.038F}, {0.115F, 0.098F, 0.074F}}};
  constexpr std::array kBranchRadius{0.011F, 0.006F, 0.018F, 0.008F};
  std::vector<Stick> sticks;
  for (int i = 0; sticks.size() < 50; ++i) {
    const float size = 1 / (1 + 1.1F * i);
    const float length = (0.1F + 0.75F * size) * random.between(0.8F, 1.1F);
    const float radius = 0.0016F + kBranchRadius[variant] * size * std::sqrt(size);
    const float angle = random.between(0, 2 * kPi);
    const vec3 middle = placeInPatch(i, 0.55F * std::sqrt(1.05F - size), random) + kSkyward * (0.7F * radius);
    const vec3 colour = pickColour(random, kColours, 0.2F);
    addBranch(sticks, middle - levelAt(angle) * (length / 2), angle, length, radius, colour, i == 0 ? 4 : (i + 1) % 3,
              random);
  }
  return levelsOf(std::move(sticks), {{kAll, 0, 0}, {30, 1, 0.005F}, {12, 1, 0.01F}, {6, 2, 0.02F}});
}

std::vector<CoverLevel> dropCones(Random& random, int variant) {
  constexpr std::array<vec3, 3> kColours{{{0.13F, 0.105F, 0.08F}, {0.18F, 0.115F, 0.068F}, {0.23F, 0.14F, 0.075F}}};
  const bool pine = variant % 2 == 0;
  std::vector<Cone> cones;
  for (int i = 0; i < (pine ? 9 : 6); ++i) {
    const float size = random.between(0.8F, 1.15F);
    const float radius = size * (pine ? 0.022F : 0.018F);
    cones.push_back({placeInPatch(i, 0.42F, random) + kSkyward * (0.75F * radius), levelAt(random.between(0, 2 * kPi)),
                     size * (pine ? 0.055F : 0.125F), radius, pine, pickColour(random, kColours, 0.15F)});
  }
  return levelsOf(std::move(cones), {{kAll, 0, 0}, {kAll, 1, 0.008F}, {kAll, 2, 0.018F}, {4, 2, 0.03F}});
}

std::vector<CoverLevel> dropStones(Random& random, int variant) {
  constexpr std::array<vec3, 3> kColours{{{0.07F, 0.07F, 0.05F}, {0.125F, 0.102F, 0.07F}, {0.165F, 0.15F, 0.12F}}};
  constexpr std::array kLargest{0.075F, 0.058F, 0.08F, 0.066F};
  std::vector<Stone> stones;
  for (int i = 0; i < 30; ++i) {
    // Half of the chips lie by the stones that they broke from.
    const vec3 centre =
        i > 5 && i % 2 == 0
            ? stones[i % 5].centre + levelAt(kGoldenAngle * i) * (stones[i % 5].radius + random.between(0.01F, 0.06F))
            : placeInPatch(i, 0.42F, random);
    stones.push_back({centre, kLargest[variant] * random.between(0.8F, 1.1F) / std::sqrt(1 + 0.8F * i),
                      pickColour(random, kColours, 0.15F), random.bits()});
  }
  return levelsOf(std::move(stones), {{kAll, 0, 0}, {kAll, 1, 0.008F}, {16, 2, 0.02F}, {6, 2, 0.035F}});
}

std::vector<CoverLevel> dropLeaves(Random& random, int variant, Season season) {
  constexpr std::array<vec3, 4> kColours{
      {{0.045F, 0.033F, 0.023F}, {0.092F, 0.056F, 0.032F}, {0.135F, 0.088F, 0.048F}, {0.16F, 0.12F, 0.072F}}};
  struct Fall {
    const LeafShape* shape;
    float length;
    int rows;
  };
  // An oak leaf's lobes need their rows, so there are fewer of them.
  constexpr std::array<Fall, 4> kFalls{
      {{&kOakLeaf, 0.11F, 13}, {&kBeechLeaf, 0.085F, 8}, {&kAspenLeaf, 0.06F, 8}, {&kBeechLeaf, 0.075F, 8}}};
  std::vector<DeadLeaf> leaves;
  for (int i = 0, triangles = 0; triangles < 1400 && i < 50; ++i) {
    const Fall& fall = kFalls[i % 4 == 3 ? (variant + 1) % 4 : variant];
    const float angle = random.between(0, 2 * kPi);
    leaves.push_back({fall.shape,
                      {.base = placeInPatch(i, 0.42F, random),
                       .midrib = (levelAt(angle) + kSkyward * std::pow(0.7F * random.unit(), 3.0F)) *
                                 (fall.length * (1.2F - 0.01F * i)),
                       .facing = (kSkyward + 0.25F * jitter(random)) * (i % 3 == 0 ? -1.0F : 1.0F),
                       .colour = pickColour(random, kColours, 0.15F),
                       .crumple = random.between(1.1F, 1.9F),
                       .detail = (fall.rows + 0.5F) / fall.shape->rows},
                      random.bits()});
    if (unitFloat(hash(i, variant)) < 1.6F * kFreshlyFallen[season])
      leaves.back().leaf.colour = fallenLeafColour(season, leaves.back().seed);
    triangles += 4 * (fall.rows - 2);
  }
  return levelsOf(std::move(leaves),
                  {{kAll, -1, 0}, {kAll, 0, 0.003F}, {kAll, 1, 0.008F}, {kAll, 2, 0.016F}, {12, 2, 0.03F}});
}

}  // namespace sylva
