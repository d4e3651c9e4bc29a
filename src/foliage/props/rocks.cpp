#include "foliage/props/rocks.h"

#include <algorithm>
#include <cmath>

#include "core/tangents.h"
#include "foliage/patterns.h"
#include "foliage/prop_surfaces.h"
#include "foliage/shapes.h"

namespace sylva {
namespace {

// A rock is worked about its own middle, from which all of it can be seen, and is set on the ground last.

struct Plane {
  vec3 normal;
  float offset;

  [[nodiscard]] float heightOf(const vec3& point) const { return glm::dot(normal, point) - offset; }
};

vec3 anyDirection(Random& random) { return glm::normalize(jitter(random)); }

/// What lies behind all the planes, with its edges rounded less as `sharpness` rises.
Shell block(const std::vector<Plane>& planes, const vec3& proportions, float sharpness, int cells) {
  Shell shell;
  for (int face = 0; face < 6; ++face) {
    const int axis = face % 3;
    const int side = face < 3 ? 1 : -1;
    for (int i = 0; i < (cells + 1) * (cells + 1); ++i) {
      const ivec2 at(i % (cells + 1), i / (cells + 1));
      ivec3 onCube;
      onCube[axis] = side * cells;
      onCube[(axis + 1) % 3] = side * (2 * at.x - cells);
      onCube[(axis + 2) % 3] = 2 * at.y - cells;
      const auto here = static_cast<uint32_t>(shell.vertices.size());
      const uint32_t above = here + cells + 1;
      shell.vertices.push_back({glm::normalize(vec3(onCube) * proportions)});
      if (at.x == cells || at.y == cells) continue;
      shell.indices.insert(shell.indices.end(), {here, here + 1, above + 1, here, above + 1, above});
    }
  }
  shell.tidy();
  for (Shell::Vertex& vertex : shell.vertices) {
    double sum = 0;
    for (const Plane& plane : planes) {
      const double nearness = glm::dot(plane.normal, vertex.position) / plane.offset;
      if (nearness > 0) sum += std::pow(nearness, sharpness);
    }
    vertex.position /= static_cast<float>(std::pow(sum, 1.0 / sharpness));
  }
  return shell;
}

void sliceAlong(Shell& shell, const Plane& plane, float height = 0) {
  shell.slice([&](const Shell::Vertex& vertex) { return plane.heightOf(vertex.position) - height; });
}

/// Knocks off what sticks out furthest in a direction, and leaves a flat scar of fresher stone.
void chip(Shell& shell, const vec3& direction, float depth, float tone) {
  float reach = 0;
  for (const Shell::Vertex& vertex : shell.vertices) reach = std::max(reach, glm::dot(direction, vertex.position));
  const Plane plane{direction, reach - depth};
  sliceAlong(shell, plane);
  for (Shell::Vertex& vertex : shell.vertices) {
    const float height = plane.heightOf(vertex.position);
    if (height < 1e-3F) continue;
    vertex.position *= plane.offset / (plane.offset + height);
    vertex.colour = glm::mix(vertex.colour, vec3(tone), 0.6F);
  }
}

/// Shallow, shell-shaped hollows that meet in ridges.
void spall(Shell& shell, Random& random, int count, float size, const vec3& depth) {
  std::vector<float> hollows(shell.vertices.size());
  for (int i = 0; i < count; ++i) {
    const vec3 centre = shell.vertices[random.bits() % hollows.size()].position;
    const float scale = random.between(0.35F, 1);
    const vec3 squeeze = (1.0F + 0.4F * jitter(random)) / (size * scale);
    for (size_t v = 0; v < hollows.size(); ++v) {
      const vec3 offset = (shell.vertices[v].position - centre) * squeeze;
      hollows[v] = std::max(hollows[v], scale * (1 - glm::dot(offset, offset)));
    }
  }
  for (size_t v = 0; v < hollows.size(); ++v) {
    shell.vertices[v].position -= glm::normalize(shell.vertices[v].position) * depth * hollows[v];
    shell.vertices[v].colour *= 1 - 0.18F * hollows[v];
  }
}

/// A crack along a plane, with vertices on its floor and both its lips.
struct Fracture {
  Plane plane;
  float halfWidth;

  void cutInto(Shell& shell) const {
    for (const float height : {-halfWidth, 0.0F, halfWidth}) sliceAlong(shell, plane, height);
  }

  [[nodiscard]] float within(const vec3& point) const {
    return fade(0.1F, 0.9F, std::abs(plane.heightOf(point)) / halfWidth);
  }

  /// The floor counts with the near side.
  [[nodiscard]] bool isBeyond(const vec3& point) const { return plane.heightOf(point) > 0.5F * halfWidth; }
};

/// Tops are bleached, and sides are dark with algae, iron and the streaks that rain leaves.
void stain(Shell& shell, uint32_t seed) {
  std::vector<vec3> facings(shell.vertices.size(), vec3(0));
  for (size_t i = 0; i < shell.indices.size(); ++i) facings[shell.indices[i]] += shell.triangle(i / 3).facing();
  for (size_t i = 0; i < facings.size(); ++i) {
    const vec3 p = shell.vertices[i].position;
    const float mottle = solidNoise(11.0F * p, seed);
    const float sheltered = fade(-0.1F, 0.85F, unitNormal(facings[i]).y + 0.5F * mottle);
    const float streak = glm::smoothstep(-0.1F, 0.3F, solidNoise(p * vec3(6, 0.9F, 6), seed + 1) + 0.3F * mottle);
    const float patch = solidNoise(1.9F * p, seed + 2) + 0.3F * mottle;
    const float soil = fade(-0.05F, 0.22F, p.y + 0.15F * patch);
    shell.vertices[i].colour *= (1 - sheltered * (0.12F + 0.42F * streak)) *
                                glm::mix(vec3(1), vec3(0.66F, 0.72F, 0.5F), sheltered * fade(-0.25F, 0.05F, patch)) *
                                glm::mix(vec3(1), vec3(1, 0.8F, 0.58F), glm::smoothstep(0.1F, 0.4F, patch)) *
                                glm::mix(vec3(1), vec3(0.58F, 0.55F, 0.45F), soil);
  }
}

/// Bends every plane and line a little, lifts the rock by `height`, and stains it.
void weather(Shell& shell, uint32_t seed, const vec3& roughness, float height) {
  for (Shell::Vertex& vertex : shell.vertices) {
    const vec3 p = vertex.position;
    const auto warp = [&](float fineness, uint32_t n) {
      const vec3 q = p * fineness;
      return vec3(gradientNoise({q.y + 0.4F * q.x, q.z + 0.5F * q.x}, seed + n),
                  gradientNoise({q.z + 0.4F * q.y, q.x + 0.5F * q.y}, seed + n + 1),
                  gradientNoise({q.x + 0.4F * q.z, q.y + 0.5F * q.z}, seed + n + 2));
    };
    vertex.position += roughness * (0.04F * warp(2.1F, 0) + 0.02F * warp(5.7F, 3) + 0.008F * warp(14, 6));
    vertex.position.y += height;
    vertex.uv = vec2(p.x + 0.6F * p.z, p.y + 0.7F * p.z) / kStoneTileSize;
  }
  stain(shell, seed + 9);
}

}  // namespace

Shell shapeBoulder(uint32_t seed) {
  constexpr std::array<vec3, 4> kHalfSizes{
      {{0.5F, 0.47F, 0.4F}, {0.55F, 0.4F, 0.43F}, {0.62F, 0.33F, 0.42F}, {0.5F, 0.38F, 0.48F}}};
  Random random(hash(seed, 31));
  const bool worn = seed % 3 == 0;
  const vec3 half = kHalfSizes[seed % kHalfSizes.size()];
  std::vector<Plane> planes;
  for (int face = 0; face < 6; ++face) {
    vec3 normal = 0.38F * jitter(random);
    normal[face % 3] = face < 3 ? 1 : -1;
    // Sides lean in: a boulder comes to rest on its broadest face.
    if (face % 3 != 1) normal.y = 0.6F * normal.y + 0.15F;
    planes.push_back({glm::normalize(normal), 0.9F * half[face % 3]});
  }
  for (int i = 0; i < 9; ++i) {
    const vec3 normal = anyDirection(random);
    planes.push_back({normal, glm::length(normal * half) * random.between(0.9F, 1.12F)});
  }
  Shell shell = block(planes, half, worn ? 11 : 60, 28);
  spall(shell, random, worn ? 14 : 50, worn ? 0.3F : 0.21F, vec3(0.04F));
  for (int i = 0; i < (worn ? 3 : 14); ++i) {
    const vec3 direction = anyDirection(random);
    const float depth = random.between(0.012F, worn ? 0.03F : 0.09F);
    chip(shell, direction, depth, random.between(0.8F, 1));
  }

  // Most fractures follow the rock's grain, and one or two cross it.
  const vec3 grain = anyDirection(random);
  for (int i = 0; i < (worn ? 2 : 5); ++i) {
    const vec3 normal = i % 2 == 0 ? glm::normalize(grain + 0.2F * jitter(random)) : anyDirection(random);
    const Fracture fracture{{normal, random.between(0, 0.3F)}, random.between(0.007F, 0.013F)};
    const vec3 opening = anyDirection(random) + vec3(0, 0.5F, 0);
    const float step = worn ? 0.012F : random.between(0.025F, 0.085F);
    const float depth = i < 1 ? 0.025F : 0;
    fracture.cutInto(shell);
    for (Shell::Vertex& vertex : shell.vertices) {
      const vec3 p = vertex.position;
      const float open = glm::smoothstep(-0.05F, 0.3F, glm::dot(p, opening));
      const float height = fracture.plane.heightOf(p);
      const float fallen = height > -0.5F * fracture.halfWidth ? fade(0, 0.45F, height) : 0;
      const float crack = open * fracture.within(p);
      // Along the plane, so that the crack's walls cannot cross.
      const vec3 outwards = p - normal * glm::dot(p, normal);
      vertex.position -= outwards / std::max(glm::length(outwards), 0.3F) * (step * open * fallen + depth * crack);
      vertex.colour *= 1 - (depth > 0 ? 0.6F : 0.25F) * crack;
    }
  }
  weather(shell, random.bits(), vec3(worn ? 0.8F : 1.15F), 0.36F * half.y);
  return shell;
}

Shell shapeLedge(uint32_t seed) {
  constexpr vec3 kHalf(1.08F, 0.8F, 0.82F);
  constexpr float kTop = 1.2F;
  Random random(hash(seed, 32));
  std::vector<Plane> planes{{{0, 1, 0}, kHalf.y}, {{0, -1, 0}, kHalf.y}};
  for (int i = 0; i < 8; ++i) {
    const float angle = kPi / 4 * i + random.between(-0.22F, 0.22F);
    const vec3 normal = glm::normalize(vec3(std::cos(angle), random.between(0, 0.12F), std::sin(angle)));
    planes.push_back({normal, glm::length(normal * kHalf) * (i % 2 == 0 ? 1 : random.between(1.05F, 1.35F))});
  }
  Shell shell = block(planes, kHalf, 70, 26);

  std::vector<Fracture> beds;
  const vec3 dip = jitter(random) * vec3(0.34F, 0, 0.2F);
  float level = kHalf.y - random.between(0.13F, 0.3F);
  while (level > kHalf.y - kTop) {
    const vec3 normal = glm::normalize(vec3(0, 1, 0) + dip + jitter(random) * 0.07F);
    beds.push_back({{normal, level}, 0.009F});
    level -= random.unit() < 0.4F ? random.between(0.07F, 0.11F) : random.between(0.25F, 0.65F);
  }
  std::vector<Fracture> joints;
  const float strike = random.between(-0.4F, 0.4F);
  for (int i = 0; i < 7; ++i) {
    const float angle = strike + (i < 4 ? 0 : kPi / 2) + random.between(-0.25F, 0.25F);
    const vec3 normal = glm::normalize(vec3(std::cos(angle), random.between(-0.45F, 0.45F), std::sin(angle)));
    joints.push_back({{normal, 0.43F * (i < 4 ? i - 1.5F : i - 5.0F) + random.between(-0.14F, 0.14F)}, 0.011F});
  }
  for (const Fracture& bed : beds) bed.cutInto(shell);
  for (const Fracture& joint : joints) joint.cutInto(shell);

  const uint32_t blocks = random.bits();
  for (Shell::Vertex& vertex : shell.vertices) {
    const vec3 p = vertex.position;
    const auto bed =
        static_cast<uint32_t>(std::ranges::count_if(beds, [&](const Fracture& f) { return f.isBeyond(p); }));
    float crack = 0;
    for (const Fracture& parting : beds) crack = std::max(crack, parting.within(p));
    crack *= glm::smoothstep(-0.2F, 0.25F, solidNoise(p * vec3(1.5F, 5, 1.5F), blocks));
    uint32_t id = hash(blocks, bed);
    for (uint32_t j = 0; j < joints.size(); ++j) {
      // Most joints end at a bedding plane, and every third runs through.
      if (j % 3 != seed % 3 && unitFloat(hash(blocks + 1 + j, bed)) > 0.35F) continue;
      id = hash(id, joints[j].isBeyond(p) ? 1 : 0);
      crack = std::max(crack, joints[j].within(p) * glm::smoothstep(-0.3F, 0.2F, solidNoise(2.0F * p, blocks + j)));
    }
    Random own(id);
    const float loss = own.unit();
    const vec3 lean = jitter(own) * vec3(0.06F, 0.14F, 0.06F);
    const float setBack = 0.2F * loss * loss + 0.06F * unitFloat(hash(bed, blocks)) + 0.1F * bed / beds.size() +
                          glm::dot(lean, p - vec3(0, 0.3F, 0)) + 0.05F * crack;
    const float onTop = glm::smoothstep(kHalf.y - 0.04F, kHalf.y - 0.01F, p.y);
    vertex.position *= vec3(1.06F - setBack, 1, 1.06F - 1.2F * setBack);
    vertex.position.y -= onTop * (0.03F * loss + 0.03F * crack);
    vertex.colour *= own.between(0.85F, 1) * (1 - 0.75F * crack);
  }
  for (int i = 0; i < 16; ++i) {
    const vec3 direction = anyDirection(random);
    if (std::abs(direction.y) < 0.6F) chip(shell, direction, random.between(0.04F, 0.13F), 0.95F);
  }
  spall(shell, random, 22, 0.55F, {0.13F, 0.01F, 0.13F});
  spall(shell, random, 110, 0.22F, {0.045F, 0.025F, 0.045F});
  weather(shell, random.bits(), {3.2F, 2.6F, 3.2F}, kTop - kHalf.y + 0.02F);
  return shell;
}

}  // namespace sylva
