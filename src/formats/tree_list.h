#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/error.h"
#include "core/vec.h"

namespace sylva {

struct ListedTree {
  std::string species;
  /// x and z, in metres.
  vec2 position{0};
  std::optional<float> y;
  /// In degrees.
  std::optional<float> yaw;
  float scale = 1;
  /// The line of a CSV file, or the element's number in JSON, from 1.
  size_t line = 0;
  std::optional<int> variant;
  /// As `PlacedTree`'s.
  float lean = 0;
  float leanBearing = 0;
  vec3 tint{1};
  /// The file that an export gave its tree. It is written for other programs, and is not read.
  std::string model;
};

inline constexpr size_t kMaxListedTrees = 2'000'000;

/// Reads JSON if `source` ends in .json, and a table if it ends in .csv, .tsv or .txt. Messages begin with `source`.
std::vector<ListedTree> readTreeList(std::string_view bytes, std::string_view source, Warnings& warnings);

/// A CSV file that `readTreeList` reads back as it was, and in which a spreadsheet takes no name for a formula.
std::string writeTreeList(std::span<const ListedTree> trees);

}  // namespace sylva
