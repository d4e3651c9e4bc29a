#include "json/tree_json.h"

#include <nlohmann/json.hpp>

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <ranges>

namespace sylva {
namespace {

constexpr int kWhite = 0xffffff;

/// An option under `branch` with a value for each of the levels `first` to `last`.
struct LevelTable {
  const char* name;
  int first;
  int last;
};

constexpr std::array<LevelTable, 10> kLevelTables{{
    {"angle", 1, 3},
    {"children", 0, 2},
    {"gnarliness", 0, 3},
    {"length", 0, 3},
    {"radius", 0, 3},
    {"sections", 0, 3},
    {"segments", 0, 3},
    {"start", 1, 3},
    {"taper", 0, 3},
    {"twist", 0, 3},
}};

/// Null unless `object` is an object that has the key.
Json* member(Json* object, const std::string& key) {
  return object != nullptr && object->contains(key) ? &(*object)[key] : nullptr;
}

void remove(Json* object, const std::string& key) {
  if (member(object, key) != nullptr) object->erase(key);
}

void checkVersion(Json* additions, std::string_view source) {
  const Json* version = member(additions, "version");
  if (version == nullptr) return;
  if (!version->is_number() || *version < 1) {
    throw Error("{}: sylva.version must be a number from 1 up; use {}", source, kTreeFormatVersion);
  }
  if (*version > kTreeFormatVersion) {
    throw Error("{}: sylva.version is {}, but this Sylva reads up to {}; use a newer Sylva", source,
                version->get<double>(), kTreeFormatVersion);
  }
  remove(additions, "version");
}

void refuseOldLayout(Json& file, std::string_view source) {
  if (!file.contains("trunk")) return;
  for (const LevelTable& table : kLevelTables) {
    if (const Json* value = member(member(&file, "branch"), table.name); value != nullptr && value->is_number()) {
      throw Error(
          "{}: this is Ez Tree's layout from before August 2024, with a \"trunk\" and one number for branch.{}, and "
          "Ez Tree itself no longer grows it; start from a preset and copy the values over, level by level",
          source, table.name);
    }
  }
}

/// Turns a list into an object, and drops what is not a number from the levels that a tree of `levels` never reads.
void tidyTable(Json& value, const LevelTable& table, double levels, std::string_view source) {
  // A level's children are the next level's branches.
  const double lastRead = std::max(0.0, std::ceil(levels)) - (3 - table.last);
  if (value.is_array()) {
    Json object = Json::object();
    for (int level = table.first; level <= table.last; ++level) {
      if (std::cmp_less(level, value.size())) {
        object[std::to_string(level)] = value[level];
      } else if (level <= lastRead) {
        throw Error("{}: branch.{} is a list of {}, with no value for level {}; add one (a list starts at level 0)",
                    source, table.name, value.size(), level);
      }
    }
    value = std::move(object);
  }
  if (!value.is_object()) {
    throw Error(R"({}: branch.{} must have a value for each level; write it as {{"{}": ..., "{}": ...}})", source,
                table.name, table.first, table.first + 1);
  }
  for (int level = table.first; level <= table.last; ++level) {
    const Json* entry = member(&value, std::to_string(level));
    if (level > lastRead && entry != nullptr && !entry->is_number()) value.erase(std::to_string(level));
  }
}

/// Turns "#RRGGBB" and "0xRRGGBB" into integers, and reads a number as three.js does: its whole part's low 24 bits.
void tidyColour(Json& file, std::string_view path, std::string_view source, Warnings& warnings) {
  Json* colour = &file;
  for (const auto key : std::views::split(path, '.')) colour = member(colour, {key.begin(), key.end()});
  if (colour == nullptr) return;
  if (colour->is_number()) {
    *colour = static_cast<int>(std::fmod(std::floor(colour->get<double>()), kWhite + 1)) & kWhite;
    return;
  }
  const std::string text = colour->is_string() ? colour->get<std::string>() : "";
  const size_t prefix = text.starts_with('#') ? 1 : text.starts_with("0x") || text.starts_with("0X") ? 2 : 0;
  const char* end = text.data() + text.size();
  unsigned rgb = 0;
  if (prefix > 0 && text.size() == prefix + 6 && std::from_chars(text.data() + prefix, end, rgb, 16).ptr == end) {
    *colour = rgb;
  } else {
    warnings.push_back(fmt::format("{}: {} is not a number or \"#RRGGBB\"; using white", source, path));
    *colour = kWhite;
  }
}

}  // namespace

TreeOptions readTreeJson(std::string_view text, std::string_view source, Warnings& warnings) {
  TreeOptions options;
  overlayTreeJson(options, parseJson(text, source), source, warnings);
  return options;
}

void overlayTreeJson(TreeOptions& options, const Json& object, std::string_view source, Warnings& warnings) {
  Json file = object;
  checkVersion(member(&file, "sylva"), source);
  refuseOldLayout(file, source);
  remove(&file, "$schema");
  // The app saves descriptions of its textures here, with no pixels.
  remove(member(&file, "bark"), "maps");
  remove(member(&file, "leaves"), "map");
  TreeOptions any;
  for (const Field& field : fieldsOf(any)) {
    if (field.range.max == kColour.max) tidyColour(file, field.path, source, warnings);
  }

  Json* branch = member(&file, "branch");
  const Json* given = member(branch, "levels");
  const double levels = given != nullptr && given->is_number() ? given->get<double>() : options.branch.levels;
  for (const LevelTable& table : kLevelTables) {
    if (Json* value = member(branch, table.name)) tidyTable(*value, table, levels, source);
  }
  readFields(file, fieldsOf(options), source, warnings);
}

void setTreeOption(TreeOptions& options, std::string_view assignment) { setField(fieldsOf(options), assignment); }

std::string writeTreeJson(const TreeOptions& options) {
  TreeOptions copy = options;
  Json file = writeFields(fieldsOf(copy));
  file["sylva"]["version"] = kTreeFormatVersion;
  return formatJson(file);
}

}  // namespace sylva
