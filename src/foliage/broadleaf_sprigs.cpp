#include <algorithm>
#include <array>

#include "foliage/sprig.h"

namespace sylva {
namespace {

/// How a species carries its leaves. Lengths are shares of the card, and angles are in radians.
struct Habit {
  uint32_t seed;
  const LeafShape* shape;
  std::array<vec3, 3> leafColours;
  vec3 woodColour;
  float roughness;
  float stemRadius;
  int sideShoots;
  float shootLength;
  float shootAngle;
  /// Leaves to a unit length of shoot, and how much they crowd towards its tip (1 for not at all).
  float leafDensity;
  float crowding = 1;
  float leafLength;
  float stalkLength;
  /// How far leaves tilt out of the card, and how much they hang.
  float tilt;
  float droop = 0;
  /// Above 0, a stalk bears this many pairs of leaflets and one at its end, and shoots and stalks stand opposite.
  int leafletPairs = 0;
};

class BroadleafGrower {
 public:
  explicit BroadleafGrower(const Habit& habit) : habit_(habit), random_(habit.seed) {}

  Sprig grow() && {
    const float stemLength = 0.97F - habit_.leafLength - habit_.stalkLength;
    const Curve stem{{0, 0, 0}, {random_.between(-0.06F, 0.06F), stemLength / 2, 0}, {0.02F, stemLength, 0}};
    addShoot(stem, habit_.stemRadius, 0.62F);
    for (int i = 0; i < habit_.sideShoots; ++i) {
      const int node = opposite() ? i / 2 * 2 : i;
      const float t = 0.1F + 0.72F * (node + random_.between(0.2F, 0.7F)) / habit_.sideShoots;
      const float side = i % 2 == 0 ? 1 : -1;
      vec3 heading = turned(stem.heading(t), side * habit_.shootAngle * random_.between(0.8F, 1.15F));
      heading.z = random_.between(-0.3F, 0.3F);
      const float length = habit_.shootLength * (1.12F - 0.6F * t) * random_.between(0.8F, 1.12F);
      const vec3 bend = jitter(random_) * 0.15F + vec3(0, 0.22F - 0.4F * habit_.droop, 0);
      addShoot(shootFrom(stem.at(t), glm::normalize(heading), length, bend), habit_.stemRadius * (0.7F - 0.3F * t),
               0.25F);
    }
    sprig_.leafShape = habit_.shape;
    sprig_.leafRoughness = habit_.roughness;
    fitToCard(sprig_);
    return std::move(sprig_);
  }

 private:
  [[nodiscard]] bool opposite() const { return habit_.leafletPairs > 0; }

  /// A shoot that is bare for the first `bare` of its length, and ends in a leaf.
  void addShoot(const Curve& shoot, float radius, float bare) {
    addTube(sprig_.wood, {shoot, {radius, 0.35F * habit_.stemRadius}, habit_.woodColour, 20, 6});
    const float leafy = (1 - bare) * glm::distance(shoot.start, shoot.end);
    const int count = std::max(2L, std::lround(habit_.leafDensity * leafy));
    for (int i = 0; i < count; ++i) {
      const int node = opposite() ? (i + 1) / 2 * 2 : i;
      const float t = 1 - (1 - bare) * std::pow(static_cast<float>(node) / count, habit_.crowding);
      const float angle = i == 0 ? 0 : (i % 2 == 0 ? 1 : -1) * (i < 3 ? 0.8F : 1.05F);
      addStalk(shoot.at(t), towardsLight(shoot.at(t), turned(shoot.heading(t), angle)));
    }
  }

  /// Leaves turn away from each other's shade: of a few headings near `wanted`, the one with the most room.
  vec3 towardsLight(const vec3& node, const vec3& wanted) {
    const float reach = opposite() ? 0.7F * habit_.stalkLength : habit_.stalkLength + habit_.leafLength / 2;
    vec3 best = wanted;
    float mostRoom = -1;
    for (int attempt = 0; attempt < 6; ++attempt) {
      vec3 heading = turned(wanted, random_.between(-0.65F, 0.65F));
      heading.z = habit_.tilt * random_.between(-0.6F, 0.7F);
      heading = glm::normalize(heading);
      float room = 1;
      for (const vec2& taken : taken_) room = std::min(room, glm::distance(taken, vec2(node + heading * reach)));
      if (room > mostRoom) {
        mostRoom = room;
        best = heading;
      }
    }
    taken_.emplace_back(node + best * reach);
    return best;
  }

  void addStalk(const vec3& node, const vec3& heading) {
    const vec3 sag = jitter(random_) * 0.15F - vec3(0, habit_.droop * random_.between(0.2F, 1), 0);
    const float size = random_.between(0.68F, 1.15F);
    const Curve stalk = shootFrom(node, heading, habit_.stalkLength * size, sag);
    const vec3 colour = pickColour(random_, habit_.leafColours, 0.14F);
    addTube(sprig_.wood, {stalk, {0.0016F, 0.001F}, colour * 0.8F + vec3(0.07F, 0.06F, 0.01F), 5, 4});

    vec3 facing = vec3(0, 0, 1) + jitter(random_) * vec3(habit_.tilt, habit_.tilt, 0);
    if (random_.unit() < 0.09F) facing = -facing;
    const float length = habit_.leafLength * size;
    addLeaf(sprig_.leaves, *habit_.shape, {stalk.end, stalk.heading(1) * length, facing, colour}, random_);
    for (int i = 0; i < 2 * habit_.leafletPairs; ++i) {
      const int pair = i / 2;
      const float back = static_cast<float>(pair) / habit_.leafletPairs;
      const float t = 0.94F - 0.8F * back;
      const vec3 out = turned(stalk.heading(t), (i % 2 == 0 ? 1 : -1) * (0.85F + 0.4F * back));
      const Leaf leaflet{stalk.at(t), (out + 0.13F * jitter(random_)) * (length * (1 - 0.3F * back)),
                         facing + 0.4F * jitter(random_), colour * random_.between(0.88F, 1.12F)};
      addLeaf(sprig_.leaves, *habit_.shape, leaflet, random_);
    }
  }

  Habit habit_;
  Random random_;
  Sprig sprig_;
  std::vector<vec2> taken_;
};

constexpr Habit kAspen{.seed = 3,
                       .shape = &kAspenLeaf,
                       .leafColours = {{{0.05F, 0.098F, 0.033F}, {0.068F, 0.12F, 0.036F}, {0.092F, 0.14F, 0.036F}}},
                       .woodColour = {0.13F, 0.095F, 0.06F},
                       .roughness = 0.5F,
                       .stemRadius = 0.006F,
                       .sideShoots = 6,
                       .shootLength = 0.36F,
                       .shootAngle = 0.7F,
                       .leafDensity = 30,
                       .crowding = 1.3F,
                       .leafLength = 0.077F,
                       .stalkLength = 0.045F,
                       .tilt = 0.85F,
                       .droop = 0.7F};

}  // namespace

Sprig growOakSprig() {
  return BroadleafGrower({.seed = 1,
                          .shape = &kOakLeaf,
                          .leafColours = {{{0.04F, 0.082F, 0.024F}, {0.058F, 0.108F, 0.028F}, {0.085F, 0.135F, 0.03F}}},
                          .woodColour = {0.075F, 0.058F, 0.042F},
                          .roughness = 0.5F,
                          .stemRadius = 0.008F,
                          .sideShoots = 6,
                          .shootLength = 0.36F,
                          .shootAngle = 0.95F,
                          .leafDensity = 35,
                          .crowding = 1.7F,
                          .leafLength = 0.132F,
                          .stalkLength = 0.008F,
                          .tilt = 0.65F})
      .grow();
}

Sprig growAshSprig() {
  return BroadleafGrower(
             {.seed = 2,
              .shape = &kAshLeaflet,
              .leafColours = {{{0.04F, 0.088F, 0.026F}, {0.055F, 0.108F, 0.028F}, {0.076F, 0.126F, 0.028F}}},
              .woodColour = {0.095F, 0.09F, 0.07F},
              .roughness = 0.52F,
              .stemRadius = 0.0075F,
              .sideShoots = 4,
              .shootLength = 0.21F,
              .shootAngle = 0.95F,
              .leafDensity = 19,
              .crowding = 2.5F,
              .leafLength = 0.083F,
              .stalkLength = 0.19F,
              .tilt = 0.45F,
              .droop = 0.15F,
              .leafletPairs = 4})
      .grow();
}

Sprig growAspenSprig() { return BroadleafGrower(kAspen).grow(); }

Sprig growAutumnAspenSprig() {
  Habit habit = kAspen;
  habit.leafColours = {{{0.4F, 0.34F, 0.035F}, {0.58F, 0.36F, 0.035F}, {0.56F, 0.25F, 0.025F}}};
  return BroadleafGrower(habit).grow();
}

Sprig growBirchSprig() {
  return BroadleafGrower({.seed = 4,
                          .shape = &kBirchLeaf,
                          .leafColours = {{{0.05F, 0.1F, 0.028F}, {0.07F, 0.125F, 0.03F}, {0.098F, 0.148F, 0.033F}}},
                          .woodColour = {0.06F, 0.036F, 0.028F},
                          .roughness = 0.48F,
                          .stemRadius = 0.005F,
                          .sideShoots = 7,
                          .shootLength = 0.4F,
                          .shootAngle = 0.75F,
                          .leafDensity = 28,
                          .crowding = 1.2F,
                          .leafLength = 0.125F,
                          .stalkLength = 0.032F,
                          .tilt = 0.7F,
                          .droop = 0.45F})
      .grow();
}

Sprig growBeechSprig() {
  return BroadleafGrower({.seed = 5,
                          .shape = &kBeechLeaf,
                          .leafColours = {{{0.045F, 0.095F, 0.022F}, {0.065F, 0.12F, 0.025F}, {0.09F, 0.145F, 0.028F}}},
                          .woodColour = {0.085F, 0.06F, 0.042F},
                          .roughness = 0.42F,
                          .stemRadius = 0.006F,
                          .sideShoots = 6,
                          .shootLength = 0.39F,
                          .shootAngle = 0.9F,
                          .leafDensity = 30,
                          .crowding = 1.2F,
                          .leafLength = 0.135F,
                          .stalkLength = 0.012F,
                          .tilt = 0.5F})
      .grow();
}

}  // namespace sylva
