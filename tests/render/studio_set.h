#pragma once

#include "foliage/pack.h"
#include "render/renderer.h"
#include "support/validated_device.h"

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

/// A world of a few plain shapes, seen from 2 m up along -Z. The picture is 64 pixels square and 90 degrees wide, so a
/// metre is 32 pixels at a depth of 1 m.
class StudioSet : public ValidatedDevice {
 protected:
  StudioSet() {
    world.ground = {32, {2, 2}, {2, 2}};
    environment.fogDensity = 0;
    environment.windStrength = 0;
    options.settings.quality = Quality::Low;
    options.view = DebugView::Albedo;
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

  Renderer& build() {
    renderer.reset();
    renderer = std::make_unique<Renderer>(*device, world, environment, options);
    return *renderer;
  }

  Renderer& drawOnce() {
    build().draw(camera, 0);
    return *renderer;
  }

  World world;
  Environment environment;
  RenderOptions options{{64, 64}};
  Camera camera{{0, 2, 0}, {0, 2, -1}, 90};
  std::unique_ptr<Renderer> renderer;
};

class EachRasterizer : public StudioSet, public testing::WithParamInterface<Rasterizer> {
 protected:
  EachRasterizer() { options.settings.rasterizer = GetParam(); }
};

/// The pixels at which `isRight(x, y, value)` is false.
template <typename Pixel, typename Check>
int wrongPixels(const Image<Pixel>& image, Check isRight) {
  int wrong = 0;
  for (int y = 0; y < image.height; ++y) {
    for (int x = 0; x < image.width; ++x) wrong += !isRight(x, y, image.at(x, y));
  }
  return wrong;
}

}  // namespace sylva::test
