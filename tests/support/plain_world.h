#pragma once

#include <optional>

#include "foliage/pack.h"
#include "world/panorama.h"
#include "world/sky.h"
#include "world/world.h"

namespace sylva::test {

/// A grid of `cells` by `cells` squares from `corner`, whose front is along `right` x `up`.
inline Mesh sheet(vec3 corner, vec3 right, vec3 up, int cells = 1) {
  Mesh mesh;
  for (int y = 0; y <= cells; ++y) {
    for (int x = 0; x <= cells; ++x) {
      const vec2 uv = vec2(x, y) / static_cast<float>(cells);
      const auto i = static_cast<uint32_t>(mesh.positions.size());
      const uint32_t above = i + cells + 1;
      mesh.positions.push_back(corner + right * uv.x + up * uv.y);
      mesh.normals.push_back(glm::normalize(glm::cross(right, up)));
      mesh.uvs.push_back(uv);
      if (x < cells && y < cells) mesh.indices.insert(mesh.indices.end(), {i, i + 1, above + 1, i, above + 1, above});
    }
  }
  return mesh;
}

/// A level square, `side` wide, that faces up or down.
inline Mesh level(float side, float y = 0, bool up = true) {
  const float z = up ? side : -side;
  return sheet({-side / 2, y, z / 2}, {side, 0, 0}, {0, 0, -z}, 4);
}

/// A world of a few plain shapes, in still, clear air, seen from 2 m up along -Z through a lens of 90 degrees.
class PlainWorld {
 protected:
  PlainWorld() {
    world.ground = {32, {2, 2}};
    environment.fogEnabled = environment.volumetricFog.enabled = false;
    environment.windStrength = environment.cloudCover = 0;
  }

  Model& add(Mesh mesh, Material material = {}, vec3 position = vec3(0)) {
    world.instances.push_back({.position = position, .model = static_cast<uint32_t>(world.models.size())});
    world.models.push_back(
        {"shape", ModelKind::Tree, {{{{std::move(mesh), static_cast<uint32_t>(world.materials.size())}}}}});
    world.materials.push_back(material);
    return world.models.back();
  }

  /// `colourAt` takes a texel's column and row out of 64.
  template <typename ColourAt>
  int addTexture(TextureKind kind, ColourAt colourAt, std::optional<uint8_t> depth = {}) {
    TextureSet set{{64, 64}, {64, 64, {128, 128, 255, 255}}, {64, 64, {255, 255, 0, 255}}};
    for (int i = 0; i < 64 * 64; ++i) set.colour.pixels[i] = colourAt(i % 64, i / 64);
    if (depth) set.depth = {64, 64, *depth};
    world.textures.push_back(packTexture(set, kind));
    return static_cast<int>(world.textures.size()) - 1;
  }

  void addProp(Mesh mesh, vec3 tint) { add(std::move(mesh), {.tint = tint}).kind = ModelKind::Prop; }

  /// A box's six faces, which face outwards or inwards.
  void addBox(vec3 low, vec3 high, vec3 tint, bool outwards = true) {
    for (int axis = 0; axis < 3; ++axis) {
      std::array<vec3, 3> sides{};
      for (int i = 0; i < 3; ++i) sides[i][(axis + i) % 3] = (high - low)[(axis + i) % 3];
      addProp(sheet(outwards ? low + sides[0] : low, sides[1], sides[2]), tint);
      addProp(sheet(outwards ? low : low + sides[0], sides[2], sides[1]), tint);
    }
  }

  /// A sky of one radiance, with no sun.
  void useEvenSky(float radiance = 1) { world.panorama = {64, 32, vec3(radiance)}; }

  /// A sun of irradiance 1 in a black sky. Returns the direction that it has in the picture.
  vec3 useLoneSun(ivec2 pixel) {
    useEvenSky(0);
    world.panorama.at(pixel.x, pixel.y) = vec3(1 / (4 * kPi * shareOfPixel(pixel.y, {64, 32})));
    return directionOfPixel(pixel, {64, 32});
  }

  World world;
  Environment environment;
  Camera camera{{0, 2, 0}, {0, 2, -1}, 90};
};

/// The mean of the pixels from `first` up to, but not including, `end`.
inline vec3 meanOf(const Image<vec3>& image, ivec2 first, ivec2 end) {
  vec3 sum(0);
  for (int y = first.y; y < end.y; ++y) {
    for (int x = first.x; x < end.x; ++x) sum += image.at(x, y);
  }
  return sum / static_cast<float>((end.x - first.x) * (end.y - first.y));
}

inline vec3 meanOf(const Image<vec3>& image) { return meanOf(image, {0, 0}, {image.width, image.height}); }

}  // namespace sylva::test
