#include "formats/raw_heightmap.h"

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <cmath>
#include <limits>

#include "formats/picture.h"
#include "formats/text_lines.h"

namespace sylva {
namespace {

size_t bytesOf(RawSample sample) { return sample == RawSample::Float32 ? 4 : sample == RawSample::Uint16 ? 2 : 1; }

size_t sideOfSquare(size_t samples) { return static_cast<size_t>(std::sqrt(static_cast<double>(samples))); }

/// One way to take the file.
struct Reading {
  std::string_view bytes;
  RawSample sample;
  ByteOrder order;
  size_t width;
  size_t rows;
  double roughness = 0;

  [[nodiscard]] float at(size_t index) const {
    const size_t size = bytesOf(sample);
    uint32_t bits = 0;
    for (size_t i = 0; i < size; ++i) {
      bits = bits << 8U | static_cast<uint8_t>(bytes[index * size + (order == ByteOrder::Big ? i : size - 1 - i)]);
    }
    if (sample == RawSample::Float32) return std::bit_cast<float>(bits);
    return static_cast<float>(bits) / (sample == RawSample::Uint16 ? 65535.0F : 255.0F);
  }
};

bool couldBeHeight(float value) {
  return value == 0 || (std::abs(value) > 1e-12F && std::abs(value) <= kLargestHeight);
}

/// How much neighbours differ, over how much distant samples do: near 0 for land, near 1 for noise, and infinite for
/// floats that are no heights.
double roughnessOf(const Reading& reading) {
  constexpr size_t kProbes = 20000;
  constexpr size_t kScatter = 2654435761;
  const size_t cells = (reading.width - 1) * (reading.rows - 1);
  double near = 0;
  double far = 0;
  size_t absurd = 0;
  for (size_t probe = 0; probe < kProbes; ++probe) {
    const size_t cell = probe * kScatter % cells;
    const size_t at = cell / (reading.width - 1) * reading.width + cell % (reading.width - 1);
    const std::array values{reading.at(at), reading.at(at + 1), reading.at(at + reading.width),
                            reading.at((probe * probe * kScatter >> 7U) % (reading.width * reading.rows))};
    if (!std::ranges::all_of(values, couldBeHeight)) {
      ++absurd;
      continue;
    }
    near += (std::abs(values[0] - values[1]) + std::abs(values[0] - values[2])) / 2;
    far += std::abs(values[0] - values[3]);
  }
  if (absurd > kProbes / 2) return std::numeric_limits<double>::infinity();
  return far > 0 ? near / far : 0;
}

bool giveSameSamples(const Reading& a, const Reading& b) {
  if (a.width != b.width) return false;
  for (size_t i = 0; i < a.width * a.rows; ++i) {
    if (a.at(i) != b.at(i)) return false;
  }
  return true;
}

std::vector<RawSample> possibleSamples(std::string_view source, RawSample given) {
  if (given != RawSample::Auto) return {given};
  const std::string name = lowerCase(source);
  if (name.ends_with(".r16")) return {RawSample::Uint16};
  if (name.ends_with(".r32")) return {RawSample::Float32};
  return {RawSample::Uint16, RawSample::Float32, RawSample::Uint8};
}

/// `width` and `rows` are 0 where no size was given.
[[noreturn]] void refuseLength(size_t length, std::string_view source, std::span<const RawSample> samples, size_t width,
                               size_t rows) {
  std::vector<std::string> expected;
  for (const RawSample sample : samples) {
    const auto expect = [&](size_t across, size_t down) {
      expected.push_back(fmt::format("{} x {} of {} needs {}", across, down,
                                     kRawSampleNames[static_cast<size_t>(sample)], across * down * bytesOf(sample)));
    };
    if (width > 0) {
      expect(width, rows);
      continue;
    }
    const size_t side = std::max<size_t>(sideOfSquare(length / bytesOf(sample)), 2);
    expect(side, side);
    expect(side + 1, side + 1);
  }
  throw Error(
      "{}: it has {} bytes, but {}. Set terrain.heightmap_width, terrain.heightmap_rows and terrain.heightmap_sample "
      "to what was exported, or copy the file again if it is cut short",
      source, length, fmt::join(expected, ", "));
}

std::vector<Reading> readingsThatFit(std::string_view bytes, std::string_view source, const HeightmapOptions& options) {
  const int givenWidth = options.width > 0 ? options.width : std::max(options.rows, 0);
  const int givenRows = options.rows > 0 ? options.rows : givenWidth;
  if (givenWidth > 0 && (std::min(givenWidth, givenRows) < 2 || std::max(givenWidth, givenRows) > kMaxHeightmapSide)) {
    throw Error("{}: terrain.heightmap_width and terrain.heightmap_rows make it {} x {}, and each must be from 2 to {}",
                source, givenWidth, givenRows, kMaxHeightmapSide);
  }
  const std::vector<RawSample> samples = possibleSamples(source, options.sample);
  std::vector<Reading> readings;
  for (const RawSample sample : samples) {
    const size_t width = givenWidth > 0 ? givenWidth : sideOfSquare(bytes.size() / bytesOf(sample));
    const size_t rows = givenWidth > 0 ? givenRows : width;
    if (width < 2 || width * rows * bytesOf(sample) != bytes.size()) continue;
    for (const ByteOrder order : {ByteOrder::Little, ByteOrder::Big}) {
      if (options.byteOrder == ByteOrder::Auto || options.byteOrder == order)
        readings.push_back({bytes, sample, order, width, rows});
    }
  }
  if (readings.empty()) refuseLength(bytes.size(), source, samples, givenWidth, givenRows);
  return readings;
}

Reading smoothest(std::vector<Reading> readings, std::string_view source) {
  for (Reading& reading : readings) reading.roughness = roughnessOf(reading);
  std::ranges::stable_sort(readings, {}, &Reading::roughness);
  const Reading& best = readings.front();
  bool orderInDoubt = false;
  bool sampleInDoubt = false;
  for (const Reading& rival : std::span(readings).subspan(1)) {
    constexpr double kPlainlyRougher = 2.5;
    if (rival.roughness > kPlainlyRougher * best.roughness || giveSameSamples(best, rival)) continue;
    (rival.sample == best.sample ? orderInDoubt : sampleInDoubt) = true;
  }
  if (sampleInDoubt) {
    throw Error(
        "{}: its length fits both uint8 and float32, and its samples do not show which it holds; set "
        "terrain.heightmap_sample",
        source);
  }
  if (orderInDoubt) {
    throw Error(
        "{}: read as {} x {}, neither byte order is plainly the smoother; set terrain.heightmap_byte_order to little "
        "(the usual one) or big, and terrain.heightmap_width and terrain.heightmap_rows if that size is wrong",
        source, best.width, best.rows);
  }
  return best;
}

}  // namespace

Heightmap readRawHeightmap(std::string_view bytes, std::string_view source, const HeightmapOptions& options,
                           Warnings& warnings) {
  const Reading reading = smoothest(readingsThatFit(bytes, source, options), source);
  checkPictureSize(reading.width, reading.rows, source, kMaxHeightmapSide);
  if (reading.roughness > 0.6 && std::min(reading.width, reading.rows) >= 16) {
    warnings.push_back(
        fmt::format("{}: it looks like noise; check terrain.heightmap_byte_order, terrain.heightmap_sample and "
                    "terrain.heightmap_width",
                    source));
  }
  Heightmap map{.samples = Image<float>(reading.width, reading.rows),
                .bits = static_cast<int>(8 * bytesOf(reading.sample))};
  for (size_t i = 0; i < map.samples.pixels.size(); ++i) map.samples.pixels[i] = reading.at(i);
  return map;
}

}  // namespace sylva
