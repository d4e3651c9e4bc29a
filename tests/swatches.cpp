// Paints each species' bark or sprig, times it, and writes it lit by the renderer's material. See docs/foliage.md.

#include <fmt/os.h>

#include <chrono>
#include <cmath>
#include <ctime>

#include "core/colour.h"
#include "core/error.h"
#include "core/shading/material.h"
#include "foliage/canvas.h"
#include "foliage/pack.h"
#include "foliage/painter.h"

namespace sylva {
namespace {

constexpr int kSize = 1024;

/// In a sun from the upper left, under a sky, with some light from behind.
vec3 lit(const Texel& texel, const vec3& normal) {
  const shading::SurfacePoint point{texel.albedo, normal, texel.roughness, texel.translucency};
  const vec3 toViewer(0, 0, 1);
  const vec3 sky = vec3(0.5F, 0.55F, 0.62F) * (texel.occlusion * (0.8F + 0.3F * normal.y));
  return vec3(3.9F, 3.7F, 3.3F) * scatter(point, toViewer, glm::normalize(vec3(-0.62F, 0.48F, 0.62F))) +
         scatterAmbient(point, toViewer, sky, vec3(0.35F), sky);
}

/// A trunk half a metre thick, at a texel to a pixel.
Image<vec3> trunk(const Canvas& bark) {
  constexpr float kRadius = kSize / 4.0F;
  Image<vec3> picture(480, 760);
  for (int y = 0; y < picture.height; ++y) {
    for (int x = 0; x < picture.width; ++x) {
      const float angle = std::asin((x - picture.width / 2.0F) / kRadius);
      const float column = kSize / 2.0F + angle * kRadius;
      const vec3 out(std::sin(angle), 0, std::cos(angle));
      const auto shade = [&](int at) {
        const Texel& texel = bark.at(at, y);
        return lit(texel, glm::mat3(vec3(out.z, 0, -out.x), vec3(0, 1, 0), out) * texel.normal);
      };
      picture.at(x, y) = glm::mix(shade(column), shade(column + 1), glm::fract(column));
    }
  }
  return picture;
}

Image<vec3> card(const Canvas& sprig) {
  Image<vec3> picture(kSize, kSize);
  for (size_t i = 0; i < picture.pixels.size(); ++i) {
    const Texel& texel = sprig.pixels[i];
    picture.pixels[i] = glm::mix(vec3(0.62F, 0.7F, 0.8F), lit(texel, texel.normal), texel.coverage);
  }
  return picture;
}

void writePpm(const std::string& path, const Image<vec3>& picture) {
  std::string bytes;
  for (const vec3& pixel : picture.pixels) {
    for (int channel = 0; channel < 3; ++channel) bytes += static_cast<char>(toByte(linearToSrgb(pixel[channel])));
  }
  fmt::output_file(path).print("P6 {} {} 255\n{}", picture.width, picture.height, bytes);
}

void writeSwatches(const std::string& folder, TextureKind kind, float cardSize) {
  for (const std::string_view name : textureNames(kind)) {
    const auto start = std::chrono::steady_clock::now();
    const std::clock_t cpuStart = std::clock();
    const TextureSet set = paintTexture({kind, std::string(name), cardSize}, kSize);
    const PackedTexture packed = packTexture(set, kind);
    const double cpu = static_cast<double>(std::clock() - cpuStart) / CLOCKS_PER_SEC;
    const std::chrono::duration<double> wall = std::chrono::steady_clock::now() - start;
    fmt::print("{:13}{:.2f} s, {:.2f} CPU s, covers {:.1f} %, albedo {:.3f} {:.3f} {:.3f}\n", name, wall.count(), cpu,
               100 * packed.coverage, packed.meanAlbedo.r, packed.meanAlbedo.g, packed.meanAlbedo.b);
    const Canvas canvas = decode(set, kind);
    writePpm(fmt::format("{}/{}.ppm", folder, name), kind == TextureKind::Bark ? trunk(canvas) : card(canvas));
  }
}

}  // namespace
}  // namespace sylva

int main(int count, char** arguments) try {
  if (count == 2) {
    sylva::writeSwatches(arguments[1], sylva::TextureKind::Bark, 0);
  } else if (count == 3) {
    sylva::writeSwatches(arguments[1], sylva::TextureKind::Sprig, std::stof(arguments[2]));
  } else {
    throw sylva::Error("give a folder for the barks, or a folder and a card size in metres for the sprigs");
  }
} catch (const std::exception& error) {
  std::fprintf(stderr, "swatches: %s\n", error.what());
  return 1;
}
