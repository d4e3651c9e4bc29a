#include "formats/scans.h"

#include <algorithm>
#include <array>

#include "core/colour.h"
#include "core/parallel.h"

namespace sylva {
namespace {

/// Where a result's texels lie in its source.
struct Placing {
  /// The source's pixels for each of the result's, and where the result's top left corner is among them.
  vec2 step{1};
  vec2 corner{0};
  /// Beyond its edges the source repeats. Otherwise there is nothing.
  bool tiles = false;
};

/// Filters `valueOf` each pixel with a tent as wide as the coarser of the two grids asks.
template <typename Pixel, typename ValueOf>
Image<vec4> filtered(const Image<Pixel>& source, int size, const Placing& placing, const ValueOf& valueOf) {
  Image<vec4> result(size, size);
  const vec2 reach = glm::max(placing.step, 1.0F);
  const ivec2 extent(source.width, source.height);
  parallelFor(size, [&](int row) {
    for (int column = 0; column < size; ++column) {
      const vec2 centre = placing.corner + (vec2(column, row) + 0.5F) * placing.step - 0.5F;
      const ivec2 first(glm::floor(centre - reach) + 1.0F);
      const ivec2 last(glm::ceil(centre + reach) - 1.0F);
      vec4 sum(0);
      float total = 0;
      for (int y = first.y; y <= last.y; ++y) {
        for (int x = first.x; x <= last.x; ++x) {
          const vec2 weights = 1.0F - glm::abs(vec2(x, y) - centre) / reach;
          total += weights.x * weights.y;
          const bool inside = x >= 0 && y >= 0 && x < extent.x && y < extent.y;
          if (!inside && !placing.tiles) continue;
          const ivec2 at = inside ? ivec2(x, y) : (ivec2(x, y) % extent + extent) % extent;
          sum += weights.x * weights.y * valueOf(source.at(at.x, at.y));
        }
      }
      result.at(column, row) = sum / total;
    }
  });
  return result;
}

vec4 plain(const Rgba8& pixel) { return vec4(pixel) / 255.0F; }

vec4 linear(const Rgba8& pixel) {
  static const auto table = [] {
    std::array<float, 256> values{};
    for (int byte = 0; byte < 256; ++byte) values[byte] = srgbToLinear(byte / 255.0F);
    return values;
  }();
  return {table[pixel.r], table[pixel.g], table[pixel.b], pixel.a / 255.0F};
}

Rgba8 plainBytes(const vec4& v) { return {toByte(v.r), toByte(v.g), toByte(v.b), toByte(v.a)}; }

Rgba8 normalBytes(const vec4& v) {
  const vec3 direction(2 * v.x - 1, 2 * v.y - 1, std::max(2 * v.z - 1, 0.01F));
  return plainBytes({glm::normalize(direction) * 0.5F + 0.5F, 1});
}

template <typename Value, typename ToPixel>
auto converted(const Image<Value>& values, const ToPixel& toPixel) {
  Image<decltype(toPixel(Value()))> image(values.width, values.height);
  std::ranges::transform(values.pixels, image.pixels.begin(), toPixel);
  return image;
}

/// Takes colours that are multiplied by their weights in w, and makes up what each weight lacks from ever wider
/// surroundings (the pull-push of Gortler et al. 1996).
void fillIn(Image<vec4>& colours) {
  if (colours.width == 1) {
    colours.pixels[0] /= std::max(colours.pixels[0].w, 1e-20F);
    return;
  }
  const auto same = [](const vec4& colour) { return colour; };
  Image<vec4> coarse = filtered(colours, colours.width / 2, {.step = vec2(2)}, same);
  fillIn(coarse);
  const Image<vec4> around = filtered(coarse, colours.width, {.step = vec2(0.5F)}, same);
  constexpr float kEnough = 0.125F;
  for (size_t i = 0; i < colours.pixels.size(); ++i) {
    vec4& colour = colours.pixels[i];
    colour += std::max(kEnough - colour.w, 0.0F) / around.pixels[i].w * around.pixels[i];
    colour /= colour.w;
  }
}

constexpr Rgba8 kFlat{128, 128, 255, 255};

/// The slopes of a real surface have no curl, but only if green is read the right way up.
bool looksGreenDown(const Image<vec4>& normals) {
  double agreement = 0;
  for (int y = 1; y + 1 < normals.height; ++y) {
    for (int x = 1; x + 1 < normals.width; ++x) {
      agreement +=
          (normals.at(x, y + 1).r - normals.at(x, y - 1).r) * (normals.at(x + 1, y).g - normals.at(x - 1, y).g);
    }
  }
  return agreement > 0;
}

}  // namespace

TextureSet sprigFromPicture(const Image<Rgba8>& picture, int size, std::string_view source) {
  const auto [clearest, solidest] = std::ranges::minmax(picture.pixels, {}, [](const Rgba8& pixel) { return pixel.a; });
  if (clearest.a >= 128) {
    throw Error("{}: it has no alpha, so each leaf would be a square; save it as a PNG with a transparent background",
                source);
  }
  if (solidest.a < 128) throw Error("{}: all of it is transparent; make the leaves opaque", source);

  const auto side = static_cast<float>(std::max(picture.width, picture.height));
  const Placing placing{vec2(side / size), {(picture.width - side) / 2, picture.height - side}};
  // Only a solid pixel is sure to hold none of the background.
  Image<vec4> colours = filtered(picture, size, placing, [solid = solidest.a](const Rgba8& pixel) {
    return vec4(vec3(linear(pixel)), 1) * glm::smoothstep(0.85F * solid, 1.0F * solid, 1.0F * pixel.a);
  });
  fillIn(colours);
  const Image<vec4> coverage = filtered(picture, size, placing, plain);
  for (size_t i = 0; i < colours.pixels.size(); ++i) colours.pixels[i].a = coverage.pixels[i].a;
  constexpr Rgba8 kLeafOrm{255, 150, 0, 255};
  return {converted(colours, srgbBytes), {size, size, kFlat}, {size, size, kLeafOrm}};
}

Image<Rgba8> pictureOfMap(const Image<vec3>& map, bool isColour) {
  // Unlike a clamp, this makes 0 of a NaN.
  const auto bounded = [](float value) { return value > 0 ? std::min(value, 1.0F) : 0; };
  return converted(map, [&](const vec3& pixel) {
    const vec4 value(bounded(pixel.r), bounded(pixel.g), bounded(pixel.b), 1);
    return isColour ? srgbBytes(value) : plainBytes(value);
  });
}

TextureSet barkFromMaps(const BarkMaps& maps, const std::function<Image<Rgba8>(const std::string&)>& read, int size) {
  vec2 repeats(0);
  const auto tile = [&](const std::string& file, vec4 (*valueOf)(const Rgba8&)) {
    const Image<Rgba8> picture = read(file);
    const vec2 extent(picture.width, picture.height);
    constexpr float kMostRepeats = 8;
    if (repeats.x == 0) repeats = glm::min(glm::round(std::max(extent.x, extent.y) / extent), kMostRepeats);
    return filtered(picture, size, {.step = extent * repeats / static_cast<float>(size), .tiles = true}, valueOf);
  };
  const auto fill = [&](Image<Rgba8>& image, int channel, const std::string& file, int from = 0) {
    if (file.empty()) return;
    const Image<vec4> values = tile(file, plain);
    for (size_t i = 0; i < image.pixels.size(); ++i) image.pixels[i][channel] = toByte(values.pixels[i][from]);
  };

  constexpr Rgba8 kWoodOrm{255, 230, 0, 0};
  TextureSet set{converted(tile(maps.colour, linear), srgbBytes), {size, size, kFlat}, {size, size, kWoodOrm}};
  // With no heights, the furrows are taken to be what is dark.
  const auto [darkest, lightest] = std::ranges::minmax(set.colour.pixels, {}, [](const Rgba8& p) { return p.g; });
  for (Rgba8& pixel : set.colour.pixels) pixel.a = toByte((pixel.g - darkest.g + 0.5F) / (lightest.g - darkest.g + 1));
  fill(set.colour, 3, maps.height);
  fill(set.orm, 0, maps.occlusion.empty() ? maps.arm : maps.occlusion);
  fill(set.orm, 1, maps.roughness.empty() ? maps.arm : maps.roughness, 1);
  if (maps.normal.empty()) return set;

  Image<vec4> normals = tile(maps.normal, plain);
  if (maps.greenDown ? *maps.greenDown : looksGreenDown(normals)) {
    for (vec4& normal : normals.pixels) normal.g = 1 - normal.g;
  }
  set.normal = converted(normals, normalBytes);
  return set;
}

TextureSet resized(const TextureSet& set, bool cutOut, int size) {
  const auto hasSize = [size](const auto& image) { return image.width == size && image.height == size; };
  if (hasSize(set.colour) && hasSize(set.normal) && hasSize(set.orm) && (set.depth.width == 0 || hasSize(set.depth))) {
    return set;
  }
  const auto filter = [&](const auto& image, const auto& valueOf) {
    const Placing placing{.step = vec2(image.width, image.height) / static_cast<float>(size), .tiles = !cutOut};
    Image<vec4> values = filtered(image, size, placing, valueOf);
    if (!cutOut) return values;
    const Image<vec4> within = filtered(image, size, placing, [](const auto& /*pixel*/) { return vec4(1); });
    for (size_t i = 0; i < values.pixels.size(); ++i) values.pixels[i] /= within.pixels[i];
    return values;
  };
  TextureSet result = set;
  result.colour = converted(filter(set.colour, linear), srgbBytes);
  result.normal = converted(filter(set.normal, plain), normalBytes);
  result.orm = converted(filter(set.orm, plain), plainBytes);
  if (set.depth.width > 0) {
    const Image<vec4> depths = filter(set.depth, [](uint8_t depth) { return vec4(depth / 255.0F); });
    result.depth = converted(depths, [](const vec4& depth) { return toByte(depth.x); });
  }
  return result;
}

}  // namespace sylva
