#include "formats/tree_rows.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "formats/text_lines.h"

namespace sylva {
namespace {

constexpr double kFurthest = 20000;
constexpr double kSmallestScale = 0.05;
constexpr double kLargestScale = 10;

/// "X (m)", "x [m]" and "x_m" as {"x", "m"}.
std::pair<std::string, std::string> nameAndUnit(std::string_view heading) {
  heading.remove_prefix(std::min(heading.find_first_not_of("# \t"), heading.size()));
  const std::string_view name = heading.substr(0, heading.find_first_of(" ([_/\r\n"));
  std::string unit = lowerCase(heading.substr(name.size()));
  std::erase_if(unit, [](char c) { return std::string_view(" ()[]_/*:\r\n").find(c) != std::string_view::npos; });
  return {lowerCase(name), unit};
}

bool isAmong(std::string_view word, std::initializer_list<std::string_view> words) {
  return std::ranges::find(words, word) != words.end();
}

bool isOurUnit(std::string_view unit, TreeRows::Column column) {
  if (unit.empty() || unit == "-") return true;
  if (column == TreeRows::kSpecies) return unit == "name";
  if (column == TreeRows::kScale) return isAmong(unit, {"factor", "x"});
  if (column == TreeRows::kYaw || column == TreeRows::kLean) return isAmong(unit, {"deg", "degree", "degrees", "°"});
  return isAmong(unit, {"m", "metre", "metres", "meter", "meters"});
}

/// As spreadsheets, databases and R write a missing value.
bool isBlank(std::string_view cell) {
  return cell.empty() || isAmong(cell, {"NA", "N/A", "n/a", "NULL", "null", "None", "-"});
}

}  // namespace

bool needsApostrophe(std::string_view text) { return text.find_first_of("=+-@' \t\r\n0123456789") == 0; }

TreeRows::Column TreeRows::columnNamed(std::string_view heading) {
  const auto find = [](std::string_view name) {
    return static_cast<Column>(std::ranges::find(kNames, name) - kNames.begin());
  };
  // The end of a name such as tint_r is no unit.
  if (const Column exact = find(lowerCase(heading)); exact != kUnknown) return exact;
  const auto [name, unit] = nameAndUnit(heading);
  const Column column = find(name);
  const bool bracketed = heading.find_first_of("([") != std::string_view::npos;
  return bracketed || isOurUnit(unit, column) || isAmong(unit, {"ft", "cm", "mm", "km", "rad"}) ? column : kUnknown;
}

TreeRows::Column TreeRows::useHeading(std::string_view heading, size_t line) {
  const Column column = columnNamed(heading);
  if (column == kUnknown) {
    constexpr size_t kMostNamed = 12;
    if (!heading.empty() && unknown_.size() < kMostNamed && std::ranges::find(unknown_, heading) == unknown_.end())
      unknown_.emplace_back(heading);
  } else if (column != kSpecies && lowerCase(heading) != kNames[column] &&
             !isOurUnit(nameAndUnit(heading).second, column)) {
    fail(line,
         fmt::format("\"{:.40}\" has another unit; give x, y and z in metres, yaw in degrees and scale as a factor",
                     heading));
  }
  return column;
}

bool TreeRows::isUnitsRow(const Cells& cells) {
  if (cells[kX].empty() || cells[kSpecies].size() > 1) return false;
  return std::ranges::all_of(std::array{kX, kZ, kY, kYaw}, [&](Column column) {
    return isOurUnit(nameAndUnit(fmt::format("x {}", cells[column])).second, column);
  });
}

void TreeRows::fail(size_t line, std::string_view fault) const {
  throw Error("{}: {} {}: {}", source_, rowWord_, line, fault);
}

void TreeRows::failForLength(size_t line) const {
  fail(line, fmt::format("a list may have at most {} trees; thin it out", kMaxListedTrees));
}

void TreeRows::failForLackOf(Column column, bool hasY, size_t line) const {
  if (column == kZ && hasY) fail(line, "there is a y but no z, and y is up; if y is the place on the map, rename it z");
  for (const std::string& name : unknown_) {
    if (nearestName(name, kNames) == kNames[column])
      fail(line, fmt::format("there is no {0}; rename \"{1:.40}\" to \"{0}\"", kNames[column], name));
  }
  fail(line, fmt::format("there is no {}; each tree needs x, z and species", kNames[column]));
}

void TreeRows::noteMark(std::string_view cell, bool couldBeThousands, size_t line) {
  const auto at = std::ranges::find_if(cell, [](char c) { return c == '.' || c == ','; });
  if (at == cell.end()) return;
  Mark& mark = *at == '.' ? point_ : comma_;
  if (!couldBeThousands || cell.end() - at != 4) {
    mark.isDecimal = true;
  } else if (mark.line == 0) {
    mark.doubtful = cell;
    mark.line = line;
  }
}

float TreeRows::number(std::string_view cell, Column column, size_t line) {
  constexpr std::string_view kTypesetMinus = "−";
  const bool negated = cell.starts_with(kTypesetMinus);
  const std::optional<double> size = finiteNumber(cell.substr(negated ? kTypesetMinus.size() : 0));
  if (!size) {
    fail(line, fmt::format("{} is \"{:.40}\", which is not a plain number; write it as 1234.5, with no unit and no "
                           "mark between thousands",
                           kNames[column], cell));
  }
  const double value = negated ? -*size : *size;
  const bool isPlace = column == kX || column == kY || column == kZ;
  if (isPlace && std::abs(value) > kFurthest) {
    fail(line, fmt::format("{} is {:.40}, and must be within {} m of zero; measure from the scene's origin",
                           kNames[column], cell, kFurthest));
  }
  if (column == kScale && (value < kSmallestScale || value > kLargestScale)) {
    fail(line, fmt::format("scale is {:.40}, and must be from {} to {}; 1 is the species' own size", cell,
                           kSmallestScale, kLargestScale));
  }
  noteMark(cell, isPlace && std::abs(value) >= 1 && std::abs(value) * 1000 <= kFurthest, line);
  return static_cast<float>(column == kYaw && std::abs(value) > 360 ? std::fmod(value, 360) : value);
}

float TreeRows::numberWithin(const Cells& cells, Column column, Range range, float absent, size_t line) {
  if (isBlank(cells[column])) return absent;
  const float value = number(cells[column], column, line);
  if (value >= range.min && value <= range.max) return value;
  fail(line,
       fmt::format("{} is {:.40}, and must be from {} to {}", kNames[column], cells[column], range.min, range.max));
}

void TreeRows::add(const Cells& cells, size_t line) {
  if (trees_.size() == kMaxListedTrees) failForLength(line);
  for (const Column column : {kX, kZ, kSpecies}) {
    if (cells[column].empty()) failForLackOf(column, !cells[kY].empty(), line);
  }
  ListedTree tree{.species = std::string(cells[kSpecies]),
                  .position = {number(cells[kX], kX, line), number(cells[kZ], kZ, line)},
                  .line = line};
  if (!isBlank(cells[kY])) tree.y = number(cells[kY], kY, line);
  if (!isBlank(cells[kYaw])) tree.yaw = number(cells[kYaw], kYaw, line);
  if (!isBlank(cells[kScale])) tree.scale = number(cells[kScale], kScale, line);
  if (!isBlank(cells[kVariant])) tree.variant = static_cast<int>(numberWithin(cells, kVariant, {0, 1000}, 0, line));
  tree.lean = numberWithin(cells, kLean, {0, 180}, 0, line);
  tree.leanBearing = numberWithin(cells, kLeanBearing, {-360, 360}, 0, line);
  for (int i = 0; i < 3; ++i) tree.tint[i] = numberWithin(cells, static_cast<Column>(kRed + i), {0, 10}, 1, line);
  trees_.push_back(std::move(tree));
}

std::vector<ListedTree> TreeRows::finish(Warnings& warnings) {
  const auto refuseDoubtful = [&](const Mark& mark) {
    if (mark.line == 0) return;
    fail(mark.line, fmt::format("\"{}\" could have decimals or thousands; use one decimal mark throughout, best a "
                                "point, and no mark between thousands",
                                mark.doubtful));
  };
  if (point_.isDecimal || !(comma_.isDecimal || expectsCommas_)) refuseDoubtful(comma_);
  if (comma_.isDecimal || comma_.line > 0) refuseDoubtful(point_);

  for (std::string& name : unknown_) {
    const std::string_view nearest = nearestName(nameAndUnit(name).first, kNames);
    name = fmt::format("\"{:.40}\"{}", name, nearest.empty() ? "" : fmt::format(" (did you mean \"{}\"?)", nearest));
  }
  if (!unknown_.empty()) {
    warnings.push_back(
        fmt::format("{}: ignoring {}; a tree has {}", source_, fmt::join(unknown_, ", "), fmt::join(kNames, ", ")));
  }
  if (trees_.empty()) warnings.push_back(fmt::format("{}: it lists no trees", source_));
  return std::move(trees_);
}

}  // namespace sylva
