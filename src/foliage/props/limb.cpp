#include "foliage/props/limb.h"

#include <algorithm>
#include <cmath>

#include "foliage/patterns.h"
#include "foliage/prop_surfaces.h"
#include "foliage/shapes.h"

namespace sylva {
namespace {

/// Joins rows of `sides` + 1 vertices, from `first` to the last of the shell.
void stitch(Shell& shell, uint32_t first, uint32_t sides, bool reversed) {
  for (uint32_t here = first; here + sides + 1 < shell.vertices.size(); ++here) {
    if ((here - first) % (sides + 1) == sides) continue;
    const uint32_t above = here + sides + 1;
    const uint32_t right = reversed ? above : here + 1;
    const uint32_t left = reversed ? here + 1 : above;
    shell.indices.insert(shell.indices.end(), {here, right, above + 1, here, above + 1, left});
  }
}

class LimbMesher {
 public:
  explicit LimbMesher(const Limb& limb) : limb_(limb), girth_(limb.radius(0.7F, {0.6F, 0, 0.8F})) {
    // Bark tiles round a thick limb. A thin one has a seam, which starts underneath.
    const float around = 2 * kPi * girth_;
    repeats_ = around > 0.7F ? std::round(around) : around;
  }

  Shell mesh() {
    addSides();
    const std::vector<Shell::Vertex> sides = shell_.vertices;
    stripBark();
    addEnd(0, sides.data());
    addEnd(1, &sides[sides.size() - limb_.sides - 1]);
    return shell_;
  }

 private:
  [[nodiscard]] vec3 headingAt(float along) const {
    return glm::normalize(limb_.spine(std::min(along + 0.01F, 1.0F)) - limb_.spine(std::max(along - 0.01F, 0.0F)));
  }

  [[nodiscard]] vec2 turnOf(int side) const { return unitAt(2 * kPi * (side % limb_.sides) / limb_.sides); }

  /// How far the fibres at a place in the section reach past a break, in radii.
  [[nodiscard]] float splinter(int end, vec2 place) const {
    if (limb_.ends[end] != LimbEnd::Broken) return 0;
    const uint32_t seed = hash(limb_.seed, end);
    const float slab = glm::smoothstep(-0.1F, 0.5F, gradientNoise(1.1F * place + 0.4F, seed));
    const Cell bundle = cellAt(0.5F + 0.45F * place, {13, 13}, seed);
    const float tear = bundle.random(1);
    return 0.8F * slab + (0.35F + 0.45F * slab) * tear * tear + 0.25F * gradientNoise(9.0F * place, seed) - 0.2F;
  }

  /// Above 0 where the bark has gone. It goes in long sheets, and first from broken ends.
  [[nodiscard]] float bareAt(vec2 turn, float distance, float along, float up) const {
    const vec3 p(turn * girth_, 0.3F * distance);
    float bare = solidNoise(3.5F * p, limb_.seed) + 0.4F * solidNoise(p * vec3(15, 15, 22), limb_.seed + 1) +
                 1.6F * (limb_.bareness - 0.5F) + limb_.wear * glm::smoothstep(0.4F, 0.95F, up);
    if (limb_.ends[0] == LimbEnd::Broken) bare += 0.6F * fade(0, 0.12F, along);
    if (limb_.ends[1] == LimbEnd::Broken) bare += 0.6F * fade(0, 0.15F, 1 - along);
    return bare;
  }

  void addSides() {
    const float thickness = std::min(0.11F * girth_, 0.025F);
    const vec2 shift(unitFloat(hash(limb_.seed)), unitFloat(hash(limb_.seed, 7)));
    vec3 seam(0.03F, -1, 0.02F);
    float distance = 0;
    for (int ring = 0; ring <= limb_.rings; ++ring) {
      const float along = static_cast<float>(ring) / limb_.rings;
      const vec3 centre = limb_.spine(along);
      const vec3 heading = headingAt(along);
      if (ring > 0) distance += glm::distance(centre, limb_.spine((ring - 1.0F) / limb_.rings));
      seam = glm::normalize(seam - heading * glm::dot(seam, heading));
      for (int side = 0; side <= limb_.sides; ++side) {
        const vec2 turn = turnOf(side);
        const vec3 outwards = seam * turn.x + glm::cross(heading, seam) * turn.y;
        const float bare = bareAt(turn, distance, along, outwards.y);
        const float ridges = solidNoise({3.2F * turn, 0.45F * distance / girth_}, limb_.seed + 2);
        const float lumps = solidNoise({0.9F * turn, 0.35F * distance / girth_}, limb_.seed + 3);
        const float radius =
            limb_.radius(along, outwards) * (1 + 0.1F * ridges + 0.17F * lumps) - (bare > 0 ? thickness : 0);
        float reach = 0;
        if (along < 0.25F) reach = -splinter(0, turn) * (1 - 4 * along);
        if (along > 0.75F) reach = splinter(1, turn) * (4 * along - 3);
        const vec3 position = centre + outwards * radius + heading * reach * girth_;
        const float damp = fade(-0.03F, 0.14F, position.y + 0.15F * lumps) * (1 - limb_.wear);
        const float rot = glm::smoothstep(-0.1F, 0.35F, solidNoise(2.6F * position, limb_.seed + 4) + 0.5F * ridges);
        const vec3 colour = glm::mix(vec3(1), vec3(0.5F, 0.5F, 0.37F), std::max(damp, 0.9F * rot)) *
                            std::min(0.76F + 0.5F * (ridges + lumps), 1.0F);
        shell_.vertices.push_back(
            {position, shift + vec2(repeats_ * side / limb_.sides, distance + reach * girth_), colour});
        // Ends are joined to whole edges, so bark does not change along them.
        const bool rim = ring == 0 || ring == limb_.rings;
        bare_.push_back(!rim                                                                        ? bare
                        : limb_.ends[ring == 0 ? 0 : 1] == LimbEnd::Broken || limb_.bareness > 0.7F ? 0.05F
                                                                                                    : -0.05F);
      }
    }
    stitch(shell_, 0, limb_.sides, false);
  }

  void stripBark() {
    const size_t whole = shell_.vertices.size();
    shell_.slice([&](const Shell::Vertex& vertex) { return bare_[&vertex - shell_.vertices.data()]; });
    const auto count = static_cast<uint32_t>(shell_.vertices.size());
    shell_.vertices.reserve(2 * size_t{count});
    for (uint32_t i = 0; i < count; ++i) {
      Shell::Vertex bare = shell_.vertices[i];
      bare.material = kBareFace;
      // Wood is still brown and damp where the bark has just left it.
      bare.colour *=
          glm::mix(vec3(0.2F, 0.14F, 0.1F), vec3(1), i < whole ? glm::smoothstep(-0.12F, 0.16F, bare_[i]) : 0);
      shell_.vertices.push_back(bare);
    }
    for (size_t i = 0; i < shell_.indices.size(); i += 3) {
      uint32_t* corners = &shell_.indices[i];
      if (std::none_of(corners, corners + 3, [&](uint32_t v) { return v < whole && bare_[v] > 0; })) continue;
      for (int corner = 0; corner < 3; ++corner) corners[corner] += count;
    }
  }

  void addEnd(int end, const Shell::Vertex* rim) {
    const bool broken = limb_.ends[end] == LimbEnd::Broken;
    const int rings = broken ? 1 + limb_.sides / 8 : 1;
    const vec3 centre = limb_.spine(end);
    const vec3 outwards = headingAt(end) * (end == 0 ? -1.0F : 1.0F);
    const auto first = static_cast<uint32_t>(shell_.vertices.size());
    for (int ring = 0; ring <= rings; ++ring) {
      const float out = 1 - static_cast<float>(ring) / rings;
      for (int side = 0; side <= limb_.sides; ++side) {
        const vec2 place = turnOf(side) * out;
        const vec3 spoke = rim[side].position - centre;
        // The heart rots first.
        const float reach = broken ? splinter(end, place) * (0.5F + 0.5F * out) - 0.3F * (1 - out) : 0;
        Shell::Vertex vertex = rim[side];
        if (ring > 0) {
          vertex.position = centre + (spoke - outwards * glm::dot(spoke, outwards)) * out + outwards * reach * girth_;
        }
        if (limb_.ends[end] == LimbEnd::Sawn) {
          vertex = {vertex.position, 0.5F + kEndGrainRadius * place, vec3(1), kSawnFace};
        } else if (broken) {
          vertex.uv = girth_ * vec2(place.x + 0.6F * place.y, reach + 0.3F * place.y);
          vertex.colour =
              glm::mix(vec3(0.4F, 0.27F, 0.17F), vec3(1, 0.86F, 0.66F), glm::smoothstep(-0.4F, 0.5F, reach));
          vertex.material = kBareFace;
        } else if (limb_.bareness > 0.7F) {
          vertex.material = kBareFace;
        }
        shell_.vertices.push_back(vertex);
      }
    }
    stitch(shell_, first, limb_.sides, end == 0);
  }

  const Limb& limb_;
  /// A typical radius.
  float girth_;
  float repeats_;
  Shell shell_;
  /// For each vertex of the sides.
  std::vector<float> bare_;
};

}  // namespace

void addLimb(Shell& shell, const Limb& limb) { shell.append(LimbMesher(limb).mesh()); }

}  // namespace sylva
