#include "world/river_course.h"

#include <algorithm>
#include <cmath>

#include "core/noise.h"

namespace sylva {
namespace {

using Nodes = std::vector<RiverNode>;

/// How far the water lies below its lower bank.
constexpr float kFreeboard = 0.2F;

/// A span of the river that is wide, deep and level.
struct Basin {
  float middle;
  float radius;
  float depth;
};

Nodes layNodes(const River& river, const Ground& ground) {
  std::vector<vec2> places = Outline(river.points, false).walk(std::max(spacingOf(ground) / 2, river.width / 12));
  if (heightAt(ground, places.back()) > heightAt(ground, places.front()) + 0.5F) std::ranges::reverse(places);
  float walked = 0;
  const std::vector<vec2> line = places;
  for (size_t i = 1; i < line.size(); ++i) {
    const vec2 step = line[i] - line[i - 1];
    walked += glm::length(step);
    const float meander = 0.9F * river.width * gradientNoise({walked / (3.5F * river.width), 0.5F}, 3);
    places[i] += vec2(-step.y, step.x) * (meander * std::min(walked / river.width, 1.0F) / glm::length(step));
  }
  const int last = static_cast<int>(places.size()) - 1;
  Nodes nodes(places.size());
  for (int i = 0; i <= last; ++i) {
    RiverNode& node = nodes[i];
    const vec2 chord = places[std::min(i + 3, last)] - places[std::max(i - 3, 0)];
    node = {places[i], chord / std::max(glm::length(chord), 1e-6F)};
    if (i > 0) node.along = nodes[i - 1].along + glm::distance(places[i], places[i - 1]);
    const vec2 wander(node.along / (2.5F * river.width), 0.5F);
    node.halfWidth = river.width / 2 * (1 + 0.55F * fractalNoise(wander, 2, 1));
    node.depth = river.depth * (1 + 0.7F * gradientNoise(wander, 2));
  }
  return nodes;
}

size_t nearestNode(const Nodes& nodes, vec2 place) {
  return std::ranges::min_element(nodes, {}, [&](const RiverNode& node) { return glm::distance(node.place, place); }) -
         nodes.begin();
}

void widen(Nodes& nodes, const Basin& basin, int reach) {
  float lowest = kFarAway;
  const auto holds = [&](const RiverNode& node) {
    return node.reach == reach && std::abs(node.along - basin.middle) < basin.radius;
  };
  for (const RiverNode& node : nodes) lowest = holds(node) ? std::min(lowest, node.level) : lowest;
  for (RiverNode& node : nodes) {
    if (!holds(node)) continue;
    const float off = (node.along - basin.middle) / basin.radius;
    node.halfWidth = std::max(node.halfWidth, basin.radius * std::sqrt(1 - off * off));
    node.depth = std::max(node.depth, basin.depth * (1 - off * off));
    node.level = lowest;
  }
}

/// A sloping stream is a stair of level runs. Each is cut down to its lower end.
void terrace(Nodes& nodes, float width) {
  Random random(1);
  for (size_t end = nodes.size(); end > 0;) {
    const RiverNode foot = nodes[--end];
    const float rise = width * random.between(0.05F, 0.17F);
    for (; end > 0 && nodes[end - 1].reach == foot.reach && nodes[end - 1].level < foot.level + rise; --end) {
      nodes[end - 1].level = foot.level;
    }
  }
}

/// Turns steps in the level into riffles. Falls stay sharp.
void smoothLevels(Nodes& nodes, float radius) {
  const Nodes before = nodes;
  for (size_t i = 0; i < nodes.size(); ++i) {
    vec2 sum(0);
    for (const int way : {-1, 1}) {
      for (size_t k = i; k < nodes.size() && before[k].reach == before[i].reach; k += way) {
        const float weight = radius - std::abs(before[k].along - before[i].along);
        if (weight <= 0) break;
        sum += vec2(before[k].level - before[i].level, 1) * (k == i ? weight / 2 : weight);
      }
    }
    nodes[i].level += sum.x / sum.y;
  }
}

/// The same water passes each node, faster where it is steep. Foam is made there and below falls, and is carried on.
void setCurrent(Nodes& nodes, const River& river) {
  for (size_t i = 0; i < nodes.size(); ++i) {
    RiverNode& node = nodes[i];
    const RiverNode& above = nodes[i > 0 ? i - 1 : 0];
    const float step = std::max(node.along - above.along, 1e-3F);
    const float slope = node.reach == above.reach ? (above.level - node.level) / step : 0;
    const float narrowness = std::min(river.width / 2 * river.depth / (node.halfWidth * node.depth), 1.5F);
    node.speed = river.speed * std::max(narrowness, 0.25F) * (1 + std::min(3 * slope, 1.2F));
    node.foam = std::max(0.55F * glm::smoothstep(0.08F, 0.5F, slope),
                         above.foam * std::exp(-step / (0.2F + 1.2F * node.speed)));
  }
}

}  // namespace

float Lip::flightSeconds() const { return std::sqrt(2 * drop / kGravity); }

vec3 Lip::placeAfter(float seconds) const {
  const float falling = std::max(seconds, 0.0F);
  return middle + vec3(heading.x, 0, heading.y) * (speed * seconds) - vec3(0, kGravity / 2 * falling * falling, 0);
}

RiverCourse planCourse(const River& river, const Ground& ground,
                       const std::function<std::optional<float>(vec2)>& joined) {
  Nodes nodes = layNodes(river, ground);
  std::vector<float> drops(nodes.size());
  for (const Fall& fall : river.falls) drops[std::max<size_t>(nearestNode(nodes, fall.position), 1)] = fall.height;

  std::vector<std::optional<float>> shared(nodes.size());
  for (size_t i = 0; i < nodes.size(); ++i) {
    RiverNode& node = nodes[i];
    const vec2 bank = vec2(-node.heading.y, node.heading.x) * (node.halfWidth + 0.5F);
    shared[i] = joined(node.place);
    node.level = std::min({heightAt(ground, node.place - bank), heightAt(ground, node.place + bank),
                           heightAt(ground, node.place) + node.depth}) -
                 kFreeboard;
    node.level = shared[i].value_or(node.level);
    if (i == 0) continue;
    node.level = std::min(node.level, nodes[i - 1].level - drops[i]);
    node.reach = nodes[i - 1].reach + (drops[i] > 0 ? 1 : 0);
  }
  for (size_t i = 1; i < nodes.size(); ++i) {
    const float radius = std::max(river.width, 0.8F * drops[i]);
    if (drops[i] > 0)
      widen(nodes, {nodes[i].along + 0.75F * radius, radius, river.depth + 0.25F * drops[i]}, nodes[i].reach);
  }
  for (size_t lip = 1; lip < nodes.size(); ++lip) {
    // Rock pinches a river at its lip.
    for (size_t i = 0; i < lip && drops[lip] > 0; ++i) {
      nodes[i].halfWidth *= 1 - 0.35F * std::exp((nodes[i].along - nodes[lip].along) / river.width);
    }
  }
  for (const Pool& pool : river.pools) {
    const RiverNode node = nodes[nearestNode(nodes, pool.position)];
    widen(nodes, {node.along, pool.radius, pool.depth}, node.reach);
  }
  // Water that it runs into backs up as far as need be.
  float backed = -kFarAway;
  for (size_t i = nodes.size(); i-- > 0;)
    backed = nodes[i].level = std::max({nodes[i].level, backed, shared[i].value_or(backed)});
  terrace(nodes, std::min(river.width, 3.0F));
  smoothLevels(nodes, std::max(0.3F * river.width, 1.4F * spacingOf(ground)));
  setCurrent(nodes, river);

  RiverCourse course;
  for (size_t i = 1; i < nodes.size(); ++i) {
    const RiverNode& top = nodes[i - 1];
    const float drop = top.level - nodes[i].level;
    if (drops[i] == 0 || drop < 0.2F) continue;
    // It must leave fast enough to clear a cliff that slopes over one of the ground's cells.
    Lip lip{{top.place.x, top.level, top.place.y}, top.heading, top.halfWidth, 0, drop};
    lip.speed = std::max(1.3F * top.speed, (0.5F + 1.5F * spacingOf(ground)) / lip.flightSeconds());
    course.lips.push_back(lip);
  }
  course.nodes = std::move(nodes);
  return course;
}

}  // namespace sylva
