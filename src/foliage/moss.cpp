#include <algorithm>

#include "foliage/clutter.h"
#include "foliage/plant_parts.h"

namespace sylva {
namespace {

struct Moss {
  /// A cushion's height as a share of its radius.
  float plumpness;
  float shootLength;
  /// The slope of the shoots.
  float rise;
  vec3 colour;
};

/// Feather moss, pincushion moss, haircap, and plait moss.
constexpr std::array<Moss, 4> kMosses{{{0.55F, 0.022F, 0.5F, {0.115F, 0.145F, 0.02F}},
                                       {0.85F, 0.014F, 0.7F, {0.095F, 0.145F, 0.028F}},
                                       {0.55F, 0.022F, 1.1F, {0.07F, 0.125F, 0.016F}},
                                       {0.7F, 0.018F, 0.45F, {0.095F, 0.138F, 0.016F}}}};

/// Cushions that have grown together, within a ragged rim.
class Mound {
 public:
  Mound(const Moss& moss, Random& random) : moss_(moss), seed_(random.bits()) {
    for (size_t i = 0; i < cushions_.size(); ++i) {
      const vec3 centre = spreadInDisc(static_cast<int>(i), 0.24F, 0) + 0.03F * jitter(random);
      cushions_[i] = {centre.x, centre.z, random.between(0.03F, 0.075F)};
    }
  }

  /// `out` is 0 in the middle and 1 at the rim, which is just under the ground.
  [[nodiscard]] vec3 at(float angle, float out) const {
    const vec2 place = unitAt(-angle) * (out * (0.21F + 0.15F * gradientNoise(1.7F * unitAt(angle), seed_)));
    float height = 0.008F;
    for (const vec3& cushion : cushions_) {
      const float away = glm::distance(place, vec2(cushion)) / cushion.z;
      height = std::max(height, moss_.plumpness * cushion.z * (1 - away * away));
    }
    return {place.x, glm::mix(height, -0.004F, glm::smoothstep(0.7F, 1.0F, out)), place.y};
  }

  /// Fresh on the crowns, and brown in the folds.
  [[nodiscard]] vec3 colourAt(const vec3& point) const {
    const float patch = gradientNoise(14.0F * vec2(point.x, point.z), seed_);
    const float crown = glm::smoothstep(-0.004F, 0.045F * moss_.plumpness, point.y);
    return glm::mix(vec3(0.06F, 0.066F, 0.016F), moss_.colour * (1.0F + patch * vec3(0.6F, 0.3F, 0.1F)), crown);
  }

  [[nodiscard]] Mesh mesh(int rings, int sides) const {
    Mesh mesh;
    for (int i = 0; i <= rings * sides; ++i) {
      const int ring = i / sides;
      const vec3 point = at(2 * kPi * (i % sides) / sides, std::pow(1 - static_cast<float>(ring) / rings, 0.8F));
      addVertex(mesh, point, kSkyward, colourAt(point) * (0.4F + 0.4F * unitFloat(hash(seed_, i))));
    }
    joinDome(mesh, rings, sides);
    return mesh;
  }

  /// One triangle that faces up. Its normals lean to the sky, since it stands for a soft, leafy shoot.
  void addShoot(Mesh& mesh, float width, Random& random) const {
    const float angle = random.between(0, 2 * kPi);
    const float out = std::sqrt(random.unit());
    const vec3 root = at(angle, out) + 0.003F * kSkyward;
    const vec3 level = levelAt(random.between(0, 2 * kPi));
    const vec3 along = glm::normalize(level + kSkyward * (moss_.rise * random.between(0.4F, 1.4F)));
    const vec3 side = glm::cross(level, kSkyward);
    const vec3 normal = glm::normalize(glm::cross(side, along) + kSkyward);
    const vec3 colour = colourAt(root) * random.between(0.65F, 1.35F);
    const uint32_t first = mesh.positions.size();
    addVertex(mesh, root - side * width, normal, 0.7F * colour);
    addVertex(mesh, root + side * width, normal, 0.7F * colour);
    addVertex(mesh, root + along * (moss_.shootLength * random.between(0.6F, 1.2F)), normal,
              colour * vec3(1.7F, 1.55F, 1.2F));
    mesh.indices.insert(mesh.indices.end(), {first, first + 1, first + 2});
  }

 private:
  Moss moss_;
  uint32_t seed_;
  /// X, Z and the radius.
  std::array<vec3, 22> cushions_{};
};

}  // namespace

std::vector<CoverLevel> growMoss(Random& random, int variant) {
  struct Detail {
    int rings;
    int sides;
    int shoots;
    float shootWidth;
    float error;
  };
  constexpr std::array<Detail, 4> kDetails{
      {{10, 30, 3400, 0.0026F, 0}, {8, 24, 700, 0.005F, 0.005F}, {4, 14, 0, 0, 0.014F}, {2, 8, 0, 0, 0.03F}}};
  const Mound mound(kMosses[variant], random);
  std::vector<CoverLevel> levels;
  for (const Detail& detail : kDetails) {
    Mesh mesh = mound.mesh(detail.rings, detail.sides);
    Random shoots = random;
    for (int i = 0; i < detail.shoots; ++i) mound.addShoot(mesh, detail.shootWidth, shoots);
    if (!levels.empty()) matchColour(mesh, meanColour(levels[0].mesh), 1);
    levels.push_back({std::move(mesh), detail.error});
  }
  return levels;
}

}  // namespace sylva
