#include "world/water_field.h"

#include <algorithm>
#include <cmath>

#include "core/noise.h"

namespace sylva {
namespace {

/// Banks are shaped this far from the shore.
constexpr float kBankReach = 9;

float smoothMin(float a, float b, float width) {
  const float overlap = std::max(width - std::abs(a - b), 0.0F);
  return std::min(a, b) - overlap * overlap / (4 * width);
}

/// Beside a fall, the banks do not step with the water along one straight line. The cliff winds, closes round the pool,
/// and eases into a slope further out.
float bankRiseAt(const Lip& lip, vec2 place, const WaterSample& water) {
  const vec2 off = place - vec2(lip.middle.x, lip.middle.z);
  const bool above = std::abs(water.level - lip.middle.y) < 0.3F * lip.drop;
  const bool below = std::abs(water.level - lip.middle.y + lip.drop) < 0.3F * lip.drop;
  if (water.outside <= 0 || (!above && !below) || glm::length(off) > 3 * kBankReach) return 0;
  const float aside = std::max(std::abs(off.x * lip.heading.y - off.y * lip.heading.x) - lip.halfWidth, 0.0F);
  const float past =
      glm::dot(off, lip.heading) - 0.45F * aside - std::min(aside, 2.0F) * gradientNoise(place / 2.5F, 9);
  const float width = 0.6F + 0.33F * aside;
  const float fallen = glm::smoothstep(-width, width, past - 0.4F);
  return lip.drop * (above ? -fallen : (1 - fallen) * glm::smoothstep(0.0F, 1.0F, water.outside));
}

class Carver {
 public:
  explicit Carver(Ground& ground) : ground_(ground), samples_(ground.heights.width) {
    field_.samples = {samples_, samples_};
  }

  void add(const Pond& pond) {
    const Region region(pond.area);
    const auto [low, high] = region.bounds();
    const float raggedness = pond.fixedLevel && pond.depth == 0 ? 0 : std::min(0.12F * pond.area.radius + 0.3F, 2.5F);
    const auto outsideAt = [&](vec2 place) {
      return 2 * raggedness * fractalNoise(place / (4 * raggedness + 1), 3, 5) - region.depth(place);
    };
    const auto visit = [&, low = low, high = high](const auto& work) {
      visitBox(samples_, ground_.size, low - kBankReach, high + kBankReach, work);
    };
    float rim = kFarAway;
    float inmost = 0;
    visit([&](ivec2 at, vec2 place) {
      const float outside = outsideAt(place);
      if (std::abs(outside) <= spacingOf(ground_)) rim = std::min(rim, ground_.heights.at(at.x, at.y));
      inmost = std::max(inmost, -outside);
    });
    if (rim == kFarAway && !pond.fixedLevel) return;
    const float level = pond.fixedLevel ? pond.level : rim - 0.1F;
    visit([&](ivec2 at, vec2 place) {
      const WaterSample water{outsideAt(place), level};
      if (pond.depth > 0) dig(at, place, water, pond.depth, std::min(0.3F + inmost, 6 * pond.depth), 0.22F);
      keepIfNearest(at, water);
    });
  }

  void add(const River& river) {
    const RiverCourse course = planCourse(river, ground_, [this](vec2 place) -> std::optional<float> {
      if (!inSquare(place, ground_.size)) return {};
      const ivec2 at = nearestSample(place, samples_, ground_.size);
      const WaterSample& water = field_.samples.at(at.x, at.y);
      return water.outside < 0 && water.level > ground_.heights.at(at.x, at.y) ? std::optional(water.level)
                                                                               : std::nullopt;
    });
    field_.lips.insert(field_.lips.end(), course.lips.begin(), course.lips.end());

    const Image<Riverside> sides = surveyRiver(course);
    visitMap(samples_, ground_.size, [&](ivec2 at, vec2 place) {
      const auto& [node, outside, levels] = sides.at(at.x, at.y);
      if (!node) return;
      const float off = glm::distance(place, node->place) / node->halfWidth;
      const float ragged =
          (0.3F * river.width + 0.25F * node->halfWidth) * fractalNoise(place / (0.9F * river.width), 2, 6);
      const vec2 flow = node->heading * (node->speed * (1 - 0.65F * std::min(off * off, 1.0F)));
      const WaterSample water{outside + ragged, node->level, flow, node->foam, node->reach};
      WaterSample shaped = water;
      shaped.level = glm::mix(water.level, levels.x / levels.y, glm::smoothstep(0.0F, 2.0F, water.outside));
      for (const Lip& lip : course.lips) shaped.level += bankRiseAt(lip, place, water);
      dig(at, place, shaped, node->depth, node->halfWidth, 0.45F);
      keepIfNearest(at, water);
    });
  }

  WaterField finish() {
    const float spacing = spacingOf(ground_);
    std::array<Image<float>, 2> distances{{{samples_, samples_}, {samples_, samples_}}};
    visitMap(samples_, ground_.size, [&](ivec2 at, vec2 place) {
      WaterSample& water = field_.samples.at(at.x, at.y);
      for (const Lip& lip : field_.lips) churn(water, place, lip);
      const bool wet = water.outside < spacing && water.level > ground_.heights.at(at.x, at.y);
      distances[0].at(at.x, at.y) = wet ? -spacing / 2 : kFarAway;
      distances[1].at(at.x, at.y) = wet ? kFarAway : -spacing / 2;
    });
    parallelFor(2, [&](size_t i) { spreadDistances(distances[i], spacing); });
    std::ranges::transform(distances[0].pixels, distances[1].pixels, distances[0].pixels.begin(),
                           [](float toWater, float toLand) { return toWater > 0 ? toWater : -toLand; });
    field_.distances = std::move(distances[0]);
    return std::move(field_);
  }

 private:
  /// The nearest node; and among those between the same two falls, the distance to the water and a weighted sum of
  /// levels.
  struct Riverside {
    const RiverNode* node = nullptr;
    float outside = kFarAway;
    vec2 levels{0};
  };

  [[nodiscard]] Image<Riverside> surveyRiver(const RiverCourse& course) const {
    Image<Riverside> sides(samples_, samples_);
    const auto visitBanks = [&](const auto& visit) {
      for (const RiverNode& node : course.nodes) {
        const float reach = node.halfWidth + kBankReach + spacingOf(ground_);
        visitBox(samples_, ground_.size, node.place - reach, node.place + reach,
                 [&](ivec2 at, vec2 place) { visit(sides.at(at.x, at.y), node, place); });
      }
    };
    visitBanks([](Riverside& side, const RiverNode& node, vec2 place) {
      if (!side.node || glm::distance(place, node.place) < glm::distance(place, side.node->place)) side.node = &node;
    });
    visitBanks([](Riverside& side, const RiverNode& node, vec2 place) {
      if (node.reach != side.node->reach) return;
      const float outside = glm::distance(place, node.place) - node.halfWidth;
      side.outside = std::min(side.outside, outside);
      side.levels += vec2(node.level, 1) * std::exp(-std::clamp(outside, 0.0F, 20.0F));
    });
    return sides;
  }

  /// The bed reaches `depth` at `shelf` metres from the shore. The bank is cut back to `bankSlope`, and where the land
  /// is too low it is raised, unless other water lies there.
  void dig(ivec2 at, vec2 place, const WaterSample& water, float depth, float shelf, float bankSlope) {
    const float out = water.outside;
    if (out > kBankReach) return;
    float& height = ground_.heights.at(at.x, at.y);
    if (out <= 0) {
      const float inside = std::min(-out / shelf, 1.0F);
      const float lumps = 1 + 0.4F * fractalNoise(place / (1 + 2 * depth), 2, 7);
      const float bed = water.level - depth * inside * (2 - inside) * lumps;
      height = field_.samples.at(at.x, at.y).outside < 0 ? std::min(height, bed) : bed;
      return;
    }
    const float steep = bankSlope * (1 + gradientNoise(place / 6.0F, 8));
    float shaped = smoothMin(height, water.level + steep * out + 0.1F * out * out, std::min(0.3F * out, 0.8F) + 1e-3F);
    const float crest = 1 + spacingOf(ground_);
    const float dyke = water.level + std::min({steep * out, 0.18F, 0.18F - 0.6F * (out - crest)});
    if (field_.samples.at(at.x, at.y).outside > 0) shaped = std::max(shaped, dyke);
    height = glm::mix(shaped, height, glm::smoothstep(0.6F * kBankReach, kBankReach, out));
  }

  /// A river that runs into other water gives it some of its current.
  void keepIfNearest(ivec2 at, const WaterSample& water) {
    WaterSample& known = field_.samples.at(at.x, at.y);
    if (known.outside < 0 && water.outside < 0) {
      const float share = std::exp(known.outside / 3) * glm::smoothstep(0.0F, 0.6F, -water.outside);
      known.flow += water.flow * share;
      known.foam = std::max(known.foam, water.foam * share);
      known.outside = std::min(known.outside, water.outside);
    } else if (water.outside < std::min(known.outside, kBankReach)) {
      known = water;
    }
  }

  /// Where a jet lands, the water boils outwards.
  static void churn(WaterSample& water, vec2 place, const Lip& lip) {
    const vec3 foot = lip.placeAfter(lip.flightSeconds());
    const vec2 away = place - vec2(foot.x, foot.z);
    const float reach = lip.halfWidth + 0.25F * lip.drop;
    if (glm::length(away) > 4 * reach || water.level > foot.y + lip.drop / 2) return;
    const float nearness = std::exp(-glm::dot(away, away) / (0.45F * reach * reach));
    water.foam = std::max(water.foam, 0.7F * nearness + 0.25F * std::pow(nearness, 0.2F));
    water.flow += away / reach * (1.3F * std::pow(nearness, 0.4F));
  }

  Ground& ground_;
  int samples_;
  WaterField field_;
};

}  // namespace

WaterField carveWater(const Water& water, Ground& ground) {
  if (water.ponds.empty() && water.rivers.empty()) return {};
  Carver carver(ground);
  for (const Pond& pond : water.ponds) carver.add(pond);
  for (const River& river : water.rivers) carver.add(river);
  return carver.finish();
}

}  // namespace sylva
