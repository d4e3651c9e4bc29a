#include <algorithm>
#include <array>

#include "foliage/spray.h"
#include "foliage/sprig.h"

namespace sylva {
namespace {

/// How a species carries its leaves. Lengths are in metres, and angles in radians.
struct Habit {
  uint32_t seed;
  /// What a bare tree's card shows.
  Card bare;
  Branching branching;
  const LeafShape* shape;
  /// From old shade leaves to young sun leaves.
  std::array<vec3, 4> leafColours;
  /// From the first to turn to the last, and how far they have turned in autumn, 0..1.
  std::array<vec3, 4> autumnColours;
  float earliness;
  float roughness;
  vec3 sunShares;
  /// The leaves on a shoot that ends a twig and on one that does not, and how they crowd to its end (1 for not at all).
  ivec2 leafCounts;
  float crowding = 1;
  /// Of a blade, on average.
  float leafLength;
  float stalkLength;
  /// How far leaves tilt out of the card, and how much their stalks bend.
  float tilt;
  float sag = 0.15F;
  /// Above 0, a stalk bears up to this many pairs of leaflets, and one at its end.
  int leafletPairs = 0;
};

/// A stalk with its blade or its leaflets.
struct Frond {
  Curve stalk;
  std::vector<Lamina> blades;
};

class BroadleafGrower {
 public:
  BroadleafGrower(const Habit& habit, const SprigOrder& order)
      : habit_(habit),
        season_(order.season),
        card_(cardOf(order, habit.bare)),
        grain_(order, card_.width),
        random_(hash(habit.seed, order.variant)),
        spray_(habit.branching, card_.width, random_) {}

  Sprig grow() && {
    // On a small card many leaves do not fit, so its few shoots get more tries.
    const std::vector<const Shoot*> shoots = spray_.leafyShoots();
    for (size_t i = 0; i < 40 * shoots.size() && !full(); ++i) addLeaves(*shoots[i % shoots.size()]);
    spray_.addWood(sprig_.wood, grain_);
    sprig_.width = card_.width;
    sprig_.leafShape = habit_.shape;
    sprig_.leafRoughness = habit_.roughness;
    sprig_.sunShares = habit_.sunShares;
    return std::move(sprig_);
  }

 private:
  [[nodiscard]] bool full() const { return spray_.coverage() >= card_.coverage; }

  void addLeaves(const Shoot& shoot) {
    const bool tip = shoot.fromTip == 0;
    // The few leaves of a small or sparse card are shared among more shoots.
    const float share = std::min((0.9F + 2.2F * card_.width) * card_.coverage, 1.0F);
    const int count = static_cast<int>(std::ceil(share * habit_.leafCounts[tip ? 0 : 1]));
    const int phase = static_cast<int>(random_.bits() % 2);
    const float vigour = random_.between(0.88F, 1.12F);
    for (int i = 0; i < count && !full(); ++i) {
      const int node = habit_.branching.opposite ? i / 2 * 2 : i;
      const float t = 1 - std::pow((node + 0.1F) / count, habit_.crowding);
      const float spread =
          tip && node == 0 ? 0.3F : glm::mix(tip ? 0.75F : 1.05F, 1.45F, static_cast<float>(node) / count);
      const vec3 heading = turned(shoot.path.heading(t), (i + phase) % 2 == 0 ? spread : -spread);
      const Frond frond = towardsLight(shoot.path.at(t), heading, vigour * random_.between(0.75F, 1.25F));
      if (frond.blades.empty()) continue;
      spray_.keep(shoot);
      addFrond(frond, colourFor(shoot));
    }
  }

  static vec3 along(const std::array<vec3, 4>& colours, float place) {
    return colourAlong(colours, glm::clamp(place, 0.0F, 2.999F));
  }

  /// Every season draws the same random numbers, so the twigs stay as they are all year.
  vec3 colourFor(const Shoot& shoot) {
    const float sunniness = 1.1F * shoot.tone + random_.between(-0.8F, 0.8F);
    vec3 colour = along(habit_.leafColours, 1.35F + sunniness);
    if (season_ == Season::Spring) colour = along(habit_.leafColours, 2.3F + 0.5F * sunniness) * vec3(1.3F, 1.4F, 1);
    if (season_ == Season::Autumn) colour = along(habit_.autumnColours, 3 * habit_.earliness + sunniness);
    if (season_ == Season::LateAutumn)
      colour = along(habit_.autumnColours, 1.1F + 3 * habit_.earliness + 0.7F * sunniness);
    // The odd leaf has begun to yellow.
    if (random_.unit() < 0.025F) colour = glm::mix(colour, vec3(0.2F, 0.17F, 0.02F), random_.between(0.2F, 0.6F));
    return colour * random_.between(0.8F, 1.2F);
  }

  /// Leaves turn away from each other's shade: of a few tries, the least covered that fits the card. It is empty
  /// where none has room.
  Frond towardsLight(const vec3& node, const vec3& wanted, float size) {
    Frond best;
    float leastCover = random_.unit() < std::min(0.25F * card_.width, 0.5F) ? 2 : 0.45F;
    for (int attempt = 0; attempt < (habit_.leafletPairs > 0 ? 10 : 4) && (attempt < 2 || best.blades.empty());
         ++attempt) {
      vec3 heading = turned(wanted, random_.between(-1, 1) * (0.45F + 0.06F * attempt));
      heading.z = habit_.tilt * random_.between(-0.6F, 0.7F);
      const int pairs = std::min(habit_.leafletPairs, std::max(2, habit_.leafletPairs - attempt / 4));
      Frond frond = frondFrom(node, glm::normalize(heading), size, pairs);
      if (!std::ranges::all_of(frond.blades, [&](const Lamina& leaf) { return fits(leaf); })) continue;
      float cover = 0;
      for (const Lamina& leaf : frond.blades)
        cover += spray_.coverAt(leaf.base + 0.6F * leaf.midrib) / frond.blades.size();
      if (cover >= leastCover) continue;
      leastCover = cover;
      best = std::move(frond);
    }
    return best;
  }

  Frond frondFrom(const vec3& node, const vec3& heading, float size, int pairs) {
    const float stalkLength = habit_.stalkLength * size * (pairs + 1) / (habit_.leafletPairs + 1);
    Frond frond{shootFrom(node, heading, stalkLength, jitter(random_) * habit_.sag)};
    vec3 facing = vec3(0, 0, 1) + jitter(random_) * vec3(habit_.tilt, habit_.tilt, 0);
    if (random_.unit() < 0.12F * habit_.tilt) facing = -facing;
    const float length = habit_.leafLength * size;
    frond.blades.push_back({frond.stalk.end, frond.stalk.heading(1) * length, facing});
    for (int i = 0; i < 2 * pairs; ++i) {
      const int pair = i / 2;
      const float back = static_cast<float>(pair) / pairs;
      const float t = 0.92F - 0.78F * back;
      const vec3 out = turned(frond.stalk.heading(t), (i % 2 == 0 ? 1 : -1) * (0.8F + 0.5F * back));
      const vec3 midrib = glm::normalize(out + 0.13F * jitter(random_)) * (length * (1.1F - 0.3F * back));
      frond.blades.push_back({frond.stalk.at(t), midrib, facing + 0.4F * jitter(random_)});
    }
    return frond;
  }

  /// From a leaf's midrib to its edge, as the card shows it.
  [[nodiscard]] vec2 acrossOf(const Lamina& leaf) const {
    return glm::normalize(glm::cross(leaf.midrib, leaf.facing)) * (glm::length(leaf.midrib) * habit_.shape->halfWidth);
  }

  [[nodiscard]] bool fits(const Lamina& leaf) const {
    const vec2 across = acrossOf(leaf);
    return std::ranges::all_of(
        std::array<vec2, 5>{{{0, 1.06F}, {-1.1F, 0.3F}, {1.1F, 0.3F}, {-1, 0.8F}, {1, 0.8F}}},
        [&](vec2 at) { return spray_.holds(vec2(leaf.base + at.y * leaf.midrib) + at.x * across); });
  }

  void addFrond(const Frond& frond, const vec3& colour) {
    const float radius = std::max(0.0006F, 0.005F * habit_.stalkLength);
    const ivec2 cuts = grain_.drawn           ? ivec2(habit_.leafletPairs > 0 ? 3 : 1, 3)
                       : radius > grain_.size ? ivec2(6, 5)
                                              : ivec2(2, 3);
    const vec3 stalkColour = colour * 0.8F + vec3(0.06F, 0.045F, 0.005F);
    // A leaf that has fallen is grown all the same, and thrown away.
    Sprig fallen;
    const Seasonal<float> shed{{0, 0, 0.3F * habit_.earliness, 0.15F + 1.1F * habit_.earliness, 1}};
    Sprig& sprig = unitFloat(hash(++fronds_)) < shed[season_] ? fallen : sprig_;
    if (!grain_.hides(radius))
      addTube(sprig.wood, {frond.stalk, {1.3F * radius, 0.8F * radius}, stalkColour, cuts.x, cuts.y});
    for (Lamina leaf : frond.blades) {
      leaf.colour = colour * random_.between(0.92F, 1.08F);
      const float fewest = habit_.shape->lobeDepth > 0.2F ? 0.22F : 0.13F;
      leaf.detail = glm::clamp(0.6F * habit_.leafLength / grain_.size / habit_.shape->rows, fewest, 1.0F);
      if (grain_.drawn) leaf.mesh = grain_.size > habit_.leafLength / 8 ? LeafMesh::Kite : LeafMesh::Folded;
      Lamina grown = leaf;
      if (season_ == Season::Spring) grown.midrib *= 0.78F;
      if (season_ >= Season::Autumn) grown.crumple = 1.35F;
      addLeaf(sprig.leaves, *habit_.shape, grown, random_);
      // The longer and limper its stalk, the more a leaf quivers.
      sprig.hingeAt(leaf.base, 0.3F + 1.5F * habit_.sag);
      spray_.cover(leaf.base + 0.5F * leaf.midrib, 0.5F * leaf.midrib, acrossOf(leaf) * fullness_, 1);
    }
  }

  Habit habit_;
  Season season_;
  Card card_;
  Grain grain_;
  float fullness_ = fullnessOf(*habit_.shape);
  Random random_;
  Spray spray_;
  Sprig sprig_;
  uint32_t fronds_ = 0;
};

constexpr Habit kOak{
    .seed = 1,
    .bare = {0.72F, 0.26F},
    .branching = {.internode = 0.085F,
                  .angle = 0.95F,
                  .ratio = 0.55F,
                  .crook = 0.42F,
                  .sweep = 0.25F,
                  .depth = 0.35F,
                  .room = 0.06F,
                  .leafyLength = 0.07F,
                  .leafReach = 0.07F,
                  .twigRadius = 0.0013F,
                  .twigColour = {0.085F, 0.062F, 0.036F},
                  .boughColour = {0.07F, 0.06F, 0.046F},
                  .budLength = 0.006F,
                  .budColour = {0.14F, 0.075F, 0.03F}},
    .shape = &kOakLeaf,
    .leafColours =
        {{{0.024F, 0.056F, 0.016F}, {0.039F, 0.082F, 0.016F}, {0.06F, 0.104F, 0.017F}, {0.095F, 0.13F, 0.018F}}},
    .autumnColours =
        {{{0.09F, 0.114F, 0.02F}, {0.22F, 0.176F, 0.028F}, {0.22F, 0.11F, 0.026F}, {0.13F, 0.066F, 0.028F}}},
    .earliness = 0.35F,
    .roughness = 0.64F,
    .sunShares = {1, 0.96F, 1.35F},
    .leafCounts = {5, 1},
    .crowding = 2.4F,
    .leafLength = 0.1F,
    .stalkLength = 0.006F,
    .tilt = 0.75F};

constexpr Habit kAsh{
    .seed = 2,
    .bare = {0.85F, 0.155F},
    .branching = {.internode = 0.14F,
                  .opposite = true,
                  .angle = 0.8F,
                  .ratio = 0.5F,
                  .crook = 0.12F,
                  .sweep = 0.35F,
                  .depth = 0.35F,
                  .room = 0.12F,
                  .leafyLength = 0.35F,
                  .leafReach = 0.17F,
                  .twigRadius = 0.002F,
                  .twigColour = {0.095F, 0.095F, 0.062F},
                  .boughColour = {0.11F, 0.1F, 0.08F},
                  .budLength = 0.008F,
                  .budColour = {0.012F, 0.012F, 0.012F}},
    .shape = &kAshLeaflet,
    .leafColours =
        {{{0.027F, 0.064F, 0.018F}, {0.04F, 0.088F, 0.018F}, {0.06F, 0.11F, 0.019F}, {0.088F, 0.13F, 0.02F}}},
    .autumnColours = {{{0.06F, 0.11F, 0.02F}, {0.15F, 0.185F, 0.03F}, {0.26F, 0.246F, 0.04F}, {0.12F, 0.088F, 0.04F}}},
    .earliness = 0.42F,
    .roughness = 0.66F,
    .sunShares = {1.07F, 0.92F, 1.5F},
    .leafCounts = {4, 2},
    .crowding = 1.3F,
    .leafLength = 0.07F,
    .stalkLength = 0.17F,
    .tilt = 0.55F,
    .sag = 0.25F,
    .leafletPairs = 4};

constexpr Habit kAspen{
    .seed = 3,
    .bare = {0.7F, 0.145F},
    .branching = {.internode = 0.065F,
                  .angle = 0.8F,
                  .ratio = 0.5F,
                  .crook = 0.2F,
                  .sweep = 0.25F,
                  .depth = 0.35F,
                  .room = 0.05F,
                  .leafyLength = 0.16F,
                  .leafReach = 0.06F,
                  .twigRadius = 0.0009F,
                  .twigColour = {0.11F, 0.065F, 0.035F},
                  .boughColour = {0.14F, 0.13F, 0.09F},
                  .budLength = 0.007F,
                  .budColour = {0.09F, 0.04F, 0.02F}},
    .shape = &kAspenLeaf,
    .leafColours =
        {{{0.034F, 0.07F, 0.025F}, {0.049F, 0.094F, 0.026F}, {0.07F, 0.116F, 0.026F}, {0.1F, 0.138F, 0.025F}}},
    .autumnColours = {{{0.18F, 0.211F, 0.03F}, {0.37F, 0.29F, 0.03F}, {0.4F, 0.229F, 0.022F}, {0.32F, 0.097F, 0.02F}}},
    .earliness = 0.52F,
    .roughness = 0.66F,
    .sunShares = {0.92F, 0.9F, 1},
    .leafCounts = {6, 3},
    .crowding = 1.6F,
    .leafLength = 0.055F,
    .stalkLength = 0.045F,
    .tilt = 0.95F,
    .sag = 0.45F};

constexpr Habit kBirch{
    .seed = 4,
    .bare = {0.42F, 0.28F},
    .branching = {.internode = 0.05F,
                  .angle = 0.62F,
                  .ratio = 0.55F,
                  .crook = 0.16F,
                  .sweep = 0.15F,
                  .depth = 0.3F,
                  .room = 0.04F,
                  .leafyLength = 0.22F,
                  .leafReach = 0.04F,
                  .twigRadius = 0.0006F,
                  .twigColour = {0.06F, 0.032F, 0.022F},
                  .boughColour = {0.05F, 0.032F, 0.026F},
                  .budLength = 0.005F,
                  .budColour = {0.08F, 0.05F, 0.02F}},
    .shape = &kBirchLeaf,
    .leafColours =
        {{{0.034F, 0.074F, 0.017F}, {0.052F, 0.1F, 0.018F}, {0.076F, 0.124F, 0.019F}, {0.11F, 0.145F, 0.02F}}},
    .autumnColours =
        {{{0.13F, 0.176F, 0.025F}, {0.34F, 0.29F, 0.03F}, {0.38F, 0.255F, 0.025F}, {0.22F, 0.123F, 0.03F}}},
    .earliness = 0.52F,
    .roughness = 0.63F,
    .sunShares = {0.98F, 0.76F, 1},
    .leafCounts = {4, 3},
    .leafLength = 0.052F,
    .stalkLength = 0.018F,
    .tilt = 0.85F,
    .sag = 0.35F};

constexpr Habit kBeech{
    .seed = 5,
    .bare = {0.56F, 0.29F},
    .branching = {.internode = 0.06F,
                  .angle = 0.8F,
                  .ratio = 0.5F,
                  .crook = 0.26F,
                  .sweep = 0.2F,
                  .depth = 0.15F,
                  .room = 0.055F,
                  .leafyLength = 0.16F,
                  .leafReach = 0.05F,
                  .twigRadius = 0.0008F,
                  .twigColour = {0.085F, 0.052F, 0.032F},
                  .boughColour = {0.085F, 0.075F, 0.06F},
                  .budLength = 0.016F,
                  .budColour = {0.19F, 0.095F, 0.035F}},
    .shape = &kBeechLeaf,
    .leafColours =
        {{{0.027F, 0.066F, 0.013F}, {0.044F, 0.092F, 0.014F}, {0.068F, 0.117F, 0.015F}, {0.1F, 0.14F, 0.016F}}},
    .autumnColours =
        {{{0.12F, 0.158F, 0.02F}, {0.34F, 0.238F, 0.024F}, {0.32F, 0.123F, 0.018F}, {0.18F, 0.062F, 0.02F}}},
    .earliness = 0.55F,
    .roughness = 0.61F,
    .sunShares = {1.04F, 0.94F, 1.2F},
    .leafCounts = {4, 2},
    .leafLength = 0.075F,
    .stalkLength = 0.009F,
    .tilt = 0.55F};

}  // namespace

Sprig growOakSprig(const SprigOrder& order) { return BroadleafGrower(kOak, order).grow(); }
Sprig growAshSprig(const SprigOrder& order) { return BroadleafGrower(kAsh, order).grow(); }
Sprig growAspenSprig(const SprigOrder& order) { return BroadleafGrower(kAspen, order).grow(); }
Sprig growBirchSprig(const SprigOrder& order) { return BroadleafGrower(kBirch, order).grow(); }
Sprig growBeechSprig(const SprigOrder& order) { return BroadleafGrower(kBeech, order).grow(); }

Sprig growAutumnAspenSprig(const SprigOrder& order) {
  Habit habit = kAspen;
  if (order.season == Season::Summer)
    habit.leafColours = {{{0.27F, 0.28F, 0.03F}, {0.48F, 0.33F, 0.03F}, {0.54F, 0.29F, 0.025F}, {0.48F, 0.18F, 0.02F}}};
  return BroadleafGrower(habit, order).grow();
}

}  // namespace sylva
