#include "formats/heightmap.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <optional>

#include "formats/picture.h"
#include "formats/radiance_picture.h"
#include "formats/raw_heightmap.h"
#include "formats/text_lines.h"

namespace sylva {
namespace {

constexpr float kFull = 65535;

/// The one channel that holds the heights, or none if the picture is grey.
std::optional<int> channelOfHeights(const Image<Rgba16>& image, std::string_view source) {
  Rgba16 low(0xffff);
  Rgba16 high(0);
  double spread = 0;
  for (const Rgba16& pixel : image.pixels) {
    low = glm::min(low, pixel);
    high = glm::max(high, pixel);
    spread += std::max({pixel.r, pixel.g, pixel.b}) - std::min({pixel.r, pixel.g, pixel.b});
  }
  if (low.a != high.a && low.r == high.r && low.g == high.g && low.b == high.b) return 3;
  for (int channel = 0; channel < 3; ++channel) {
    if (high[(channel + 1) % 3] == 0 && high[(channel + 2) % 3] == 0) return channel;
  }
  constexpr double kSlightSpread = 0.03 * kFull;
  if (spread > kSlightSpread * image.pixels.size()) {
    throw Error(
        "{}: its red, green and blue differ a lot, so it is a colour picture, or packs each height into all three as "
        "Terrain-RGB does; export it as 16-bit grey, or set terrain.heightmap_channel to r, g, b or a if one holds the "
        "heights",
        source);
  }
  return {};
}

Heightmap readPng(std::string_view bytes, std::string_view source, Channel given) {
  const auto [image, bits] = decodeDeepPng(bytes, source, kMaxHeightmapSide);
  const std::optional<int> channel =
      given == Channel::Auto ? channelOfHeights(image, source) : static_cast<int>(given) - 1;
  Heightmap map{.samples = {image.width, image.height}, .bits = bits};
  std::ranges::transform(image.pixels, map.samples.pixels.begin(), [&](const Rgba16& pixel) {
    return channel ? pixel[*channel] / kFull : (pixel.r + pixel.g + pixel.b) / (3 * kFull);
  });
  return map;
}

std::string chooseExrChannel(std::span<const std::string> names, std::string_view source, Channel given) {
  const auto withoutLayer = [](std::string_view name) { return lowerCase(name.substr(name.rfind('.') + 1)); };
  const std::string_view givenName = kChannelNames[static_cast<size_t>(given)];
  std::vector<std::string_view> wanted{givenName};
  if (given == Channel::Auto) wanted = {"r", "y", "z"};
  for (const std::string_view letter : wanted) {
    if (const auto plain = std::ranges::find(names, letter, lowerCase); plain != names.end()) return *plain;
    if (std::ranges::count(names, letter, withoutLayer) == 1) return *std::ranges::find(names, letter, withoutLayer);
  }
  const auto notAlpha = [&](const std::string& name) {
    return withoutLayer(name) != "a" && withoutLayer(name) != "alpha";
  };
  if (given == Channel::Auto && std::ranges::count_if(names, notAlpha) == 1)
    return *std::ranges::find_if(names, notAlpha);
  throw Error(
      "{}: terrain.heightmap_channel is {}, which picks none of its channels ({:.200}); change that, or save the "
      "heights alone",
      source, givenName, fmt::format("{}", fmt::join(names, ", ")));
}

Heightmap readSamples(std::string_view bytes, std::string_view source, const HeightmapOptions& options,
                      Warnings& warnings) {
  // Bare samples could begin with a short signature by chance, but not with all of PNG's.
  if (bytes.starts_with("\x89PNG\r\n\x1a\n")) return readPng(bytes, source, options.channel);
  const std::string name = lowerCase(source);
  if (name.ends_with(".r16") || name.ends_with(".r32") || name.ends_with(".raw"))
    return readRawHeightmap(bytes, source, options, warnings);
  if (!bytes.starts_with(kExrSignature)) {
    throw Error(
        "{}: it is neither a PNG nor an OpenEXR file; export it as one with 16 bits or more, or if it has no header, "
        "name it .r16, .r32 or .raw",
        source);
  }
  ExrChannel channel = decodeExrChannel(bytes, source, kMaxHeightmapSide, [&](std::span<const std::string> names) {
    return chooseExrChannel(names, source, options.channel);
  });
  return {.samples = std::move(channel.image), .bits = channel.bits};
}

}  // namespace

Heightmap readHeightmap(std::string_view bytes, std::string_view source, const HeightmapOptions& options,
                        Warnings& warnings) {
  Heightmap map = readSamples(bytes, source, options, warnings);
  const Image<float>& samples = map.samples;
  if (samples.width < 2 || samples.height < 2) {
    throw Error("{}: it is {} x {} samples, and a heightmap needs at least 2 x 2", source, samples.width,
                samples.height);
  }
  if ((options.width > 0 && options.width != samples.width) || (options.rows > 0 && options.rows != samples.height)) {
    warnings.push_back(fmt::format(
        "{}: its header says {} x {}, so terrain.heightmap_width and terrain.heightmap_rows are ignored; remove them",
        source, samples.width, samples.height));
  }
  // Resampling and erosion overshoot a little.
  constexpr float kOvershoot = 0.1F;
  for (size_t i = 0; i < samples.pixels.size(); ++i) {
    const float value = samples.pixels[i];
    if (!(std::abs(value) <= kLargestHeight)) {
      throw Error(
          "{}: the sample at column {}, row {} (from 0) is {}, which is no height; fill the gaps in the data and "
          "export it again",
          source, i % samples.width, i / samples.width, value);
    }
    if (value < -kOvershoot || value > 1 + kOvershoot) map.isFraction = false;
  }
  return map;
}

}  // namespace sylva
