// Field tables to and from JSON, and `--set`.

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <optional>
#include <sstream>

#include "core/overloaded.h"
#include "json/json.h"

namespace sylva {
namespace {

constexpr size_t kMaxUnknownKeysNamed = 12;

std::string joinPath(std::string_view parent, std::string_view key) {
  return fmt::format("{}{}{}", parent, parent.empty() || key.empty() ? "" : ".", key);
}

/// A path's first key, and the rest.
std::pair<std::string_view, std::string_view> splitPath(std::string_view path) {
  const size_t dot = path.find('.');
  return {path.substr(0, dot), dot == std::string_view::npos ? "" : path.substr(dot + 1)};
}

/// What follows `section` in `path`; none if the path is not inside it.
std::optional<std::string_view> pathInside(std::string_view path, std::string_view section) {
  if (section.empty()) return path;
  if (path.size() <= section.size() || !path.starts_with(section) || path[section.size()] != '.') return std::nullopt;
  return path.substr(section.size() + 1);
}

/// The keys directly inside `section`; none if the table has no such section.
std::vector<std::string_view> keysOf(const FieldTable& table, std::string_view section) {
  std::vector<std::string_view> keys;
  for (const Field& field : table) {
    const auto inside = pathInside(field.path, section);
    if (!inside) continue;
    const std::string_view key = splitPath(*inside).first;
    if (std::ranges::find(keys, key) == keys.end()) keys.push_back(key);
  }
  return keys;
}

const Field* findField(const FieldTable& table, std::string_view path) {
  const auto found = std::ranges::find(table, path, &Field::path);
  return found == table.end() ? nullptr : &*found;
}

std::optional<size_t> wholeNumber(std::string_view text, int base = 10) {
  size_t number = 0;
  const char* end = std::to_address(text.end());
  const auto [stop, failure] = std::from_chars(std::to_address(text.begin()), end, number, base);
  return failure == std::errc{} && stop == end ? std::optional(number) : std::nullopt;
}

std::string shown(const Json& value) {
  if (value.is_object()) return "an object";
  if (value.is_array()) return fmt::format("a list of {}", value.size());
  const std::string text = value.dump(-1, ' ', false, Json::error_handler_t::replace);
  return fmt::format("{:.60}{}", text, text.size() > 60 ? "..." : "");
}

class Reader {
 public:
  explicit Reader(std::string_view source) : source_(source) {}

  /// Reads the field or section at `path` in the table. `where` is its path in the file.
  void read(const Json& value, const FieldTable& table, std::string_view path, const std::string& where) {
    if (const Field* field = findField(table, path)) return readField(value, *field, where);
    const std::vector<std::string_view> keys = keysOf(table, path);
    const bool listOfLevels = value.is_array() && !keys.empty() && wholeNumber(keys.front());
    if (!value.is_object() && !listOfLevels) refuse(where, "an object in braces", value);
    for (const auto& item : value.items()) {
      const std::string inner = joinPath(path, item.key());
      if (!item.key().empty() && (findField(table, inner) != nullptr || !keysOf(table, inner).empty())) {
        read(item.value(), table, inner, joinPath(where, item.key()));
      } else {
        noteUnknown(joinPath(where, item.key()), item.key(), keys);
      }
    }
  }

  /// Empty when every key was known.
  [[nodiscard]] std::string unknownKeys() const {
    if (unknownCount_ == 0) return "";
    const size_t unnamed = unknownCount_ - unknown_.size();
    return fmt::format("unknown key{} {}{}", unknownCount_ > 1 ? "s" : "", fmt::join(unknown_, ", "),
                       unnamed > 0 ? fmt::format(" and {} more", unnamed) : "");
  }

 private:
  void readField(const Json& value, const Field& field, const std::string& where) {
    std::visit(Overloaded{
                   [&](bool* target) {
                     if (!value.is_boolean()) refuse(where, "true or false", value);
                     *target = value.get<bool>();
                   },
                   [&](std::string* target) { *target = text(value, where); },
                   [&](vec2* target) { *target = vector<vec2>(value, field.range, where); },
                   [&](vec3* target) { *target = vector<vec3>(value, field.range, where); },
                   [&](const Choice& choice) { readChoice(text(value, where), choice, where); },
                   [&](const List& list) { readList(value, list, field.range, where); },
                   [&]<typename Number>(Number* target) { *target = number<Number>(value, field.range, where); },
               },
               field.value);
  }

  [[nodiscard]] std::string text(const Json& value, const std::string& where) const {
    if (!value.is_string()) refuse(where, "text in double quotes", value);
    return value.get<std::string>();
  }

  template <typename Number>
  [[nodiscard]] Number number(const Json& value, Range range, const std::string& where) const {
    constexpr bool kWhole = std::is_integral_v<Number>;
    if (!value.is_number()) refuse(where, kWhole ? "a whole number" : "a number", value);
    const auto given = value.get<double>();
    if (kWhole && given != std::floor(given)) refuse(where, "a whole number", value);
    const Range fits{std::max<double>(range.min, std::numeric_limits<Number>::lowest()),
                     std::min<double>(range.max, std::numeric_limits<Number>::max())};
    // Bounds are compared as the field stores them, so that 0.1 is within a bound written 0.1F.
    const bool storable = given >= std::numeric_limits<Number>::lowest() && given <= std::numeric_limits<Number>::max();
    if (!storable) refuse(where, describeRange(fits), value);
    const auto stored = static_cast<Number>(given);
    if (stored < static_cast<Number>(fits.min) || stored > static_cast<Number>(fits.max)) {
      refuse(where, describeRange(range), value);
    }
    return stored;
  }

  template <typename Vector>
  [[nodiscard]] Vector vector(const Json& value, Range range, const std::string& where) const {
    if (!value.is_array() || value.size() != Vector::length()) {
      refuse(where, fmt::format("a list of {} numbers", Vector::length()), value);
    }
    Vector result;
    for (int i = 0; i < Vector::length(); ++i)
      result[i] = number<float>(value[i], range, fmt::format("{}.{}", where, i));
    return result;
  }

  void readChoice(const std::string& name, const Choice& choice, const std::string& where) const {
    const auto found = std::ranges::find(choice.names, name);
    if (found == choice.names.end()) {
      throw Error("{}: {} cannot be \"{:.60}\"; {}", source_, where, name, suggestName(name, choice.names));
    }
    choice.set(found - choice.names.begin());
  }

  void readList(const Json& value, const List& list, Range length, const std::string& where) {
    if (!value.is_array()) refuse(where, "a list in square brackets", value);
    if (const auto size = static_cast<double>(value.size()); size < length.min || size > length.max) {
      refuse(where, fmt::format("a list of {} items", describeRange(length)), value);
    }
    list.resize(0);
    list.resize(value.size());
    for (size_t i = 0; i < value.size(); ++i) read(value[i], list.element(i), "", joinPath(where, std::to_string(i)));
  }

  void noteUnknown(const std::string& where, std::string_view key, std::span<const std::string_view> known) {
    if (++unknownCount_ > kMaxUnknownKeysNamed) return;
    const std::string_view nearest = nearestName(key, known);
    unknown_.push_back(
        fmt::format("\"{:.120}\"{}", where, nearest.empty() ? "" : fmt::format(" (did you mean \"{}\"?)", nearest)));
  }

  [[noreturn]] void refuse(std::string_view where, std::string_view wanted, const Json& value) const {
    throw Error("{}: {} must be {}, not {}", source_, where.empty() ? "the file" : where, wanted, shown(value));
  }

  std::string_view source_;
  std::vector<std::string> unknown_;
  size_t unknownCount_ = 0;
};

Json numberJson(double value) {
  const bool whole = value == std::floor(value) && std::abs(value) < 0x1p53 && !(value == 0 && std::signbit(value));
  return whole ? Json(static_cast<int64_t>(value)) : Json(value);
}

Json fieldJson(const Field& field) {
  // By way of its shortest text, so that 0.1F is written 0.1.
  const auto floatJson = [](float value) { return numberJson(std::stod(fmt::to_string(value))); };
  return std::visit(Overloaded{
                        [&](const float* value) { return floatJson(*value); },
                        [&](const double* value) { return numberJson(*value); },
                        [&](const vec2* v) { return Json::array({floatJson(v->x), floatJson(v->y)}); },
                        [&](const vec3* v) { return Json::array({floatJson(v->x), floatJson(v->y), floatJson(v->z)}); },
                        [](const bool* value) { return Json(*value); },
                        [](const int* value) { return Json(*value); },
                        [](const std::string* value) { return Json(*value); },
                        [](const Choice& choice) { return Json(choice.names[choice.get()]); },
                        [](const List& list) {
                          Json elements = Json::array();
                          for (size_t i = 0; i < list.size(); ++i) elements.push_back(writeFields(list.element(i)));
                          return elements;
                        },
                    },
                    field.value);
}

/// One `PATH=VALUE`.
struct Assignment {
  explicit Assignment(std::string_view typed) : source(fmt::format("--set {:.200}", typed)) {
    const size_t equals = typed.find('=');
    const auto trimmed = [](std::string_view part) {
      part.remove_prefix(std::min(part.find_first_not_of(' '), part.size()));
      return part.substr(0, part.find_last_not_of(' ') + 1);
    };
    path = trimmed(typed.substr(0, equals));
    const bool emptyKey = fmt::format(".{}.", path).find("..") != std::string::npos;
    if (equals == std::string_view::npos || emptyKey)
      throw Error("{}: write PATH=VALUE, with dots between the keys", source);
    if (std::cmp_greater_equal(std::ranges::count(path, '.'), kMaxJsonDepth)) {
      throw Error("{}: a path may have at most {} keys", source, kMaxJsonDepth);
    }
    text = trimmed(typed.substr(equals + 1));
  }

  [[nodiscard]] Json value() const {
    if (text.starts_with("0x") || text.starts_with('#')) {
      if (const auto number = wholeNumber(text.substr(text[0] == '#' ? 1 : 2), 16)) return *number;
    }
    if (text.starts_with('{') || text.starts_with('[') || text.starts_with('"')) return parseJson(text, source);
    if (text == "true" || text == "false") return text == "true";
    Json numbers = Json::array();
    std::istringstream parts{std::string(text)};
    for (double number = 0; parts >> number;) {
      numbers.push_back(numberJson(number));
      if (parts.eof()) return numbers.size() == 1 ? numbers[0] : numbers;
      if (parts.get() != ',') break;
    }
    return text;
  }

  /// `value`, read as the type of `field` suggests.
  [[nodiscard]] Json valueFor(const Field& field) const {
    if (std::holds_alternative<std::string*>(field.value) && !text.starts_with('"')) return text;
    Json typed = value();
    return std::holds_alternative<List>(field.value) && typed.is_number() ? Json::array({typed}) : typed;
  }

  /// The element that `key` picks from `size`, or `size` itself where the list may grow.
  [[nodiscard]] size_t index(std::string_view key, size_t size, bool mayGrow) const {
    const auto number = wholeNumber(key);
    if (!number || *number >= size + (mayGrow ? 1 : 0)) {
      throw Error("{}: \"{}\" must be a place in a list of {}, counted from 0", source, key, size);
    }
    return *number;
  }

  [[noreturn]] void refuseInside(std::string_view key) const {
    throw Error("{}: a single value has no \"{}\" inside it; end the path before that", source, key);
  }

  std::string source;
  std::string_view path;
  std::string_view text;
};

void assign(const FieldTable& table, std::string_view path, const Assignment& assignment);

/// Sets what is at `path` inside a list or a vector.
void assignInside(const Field& field, std::string_view path, const Assignment& assignment) {
  const auto [key, rest] = splitPath(path);
  const auto assignComponent = [&](auto& vector) {
    float* component = &vector[static_cast<int>(assignment.index(key, vector.length(), false))];
    assign({{"", component, "", field.range}}, rest, assignment);
  };
  if (const auto* list = std::get_if<List>(&field.value)) {
    const size_t size = list->size();
    const size_t index = assignment.index(key, size, static_cast<double>(size) < field.range.max);
    if (index == size) list->resize(size + 1);
    assign(list->element(index), rest, assignment);
  } else if (auto* const* pair = std::get_if<vec2*>(&field.value)) {
    assignComponent(**pair);
  } else if (auto* const* triple = std::get_if<vec3*>(&field.value)) {
    assignComponent(**triple);
  } else {
    assignment.refuseInside(key);
  }
}

void assign(const FieldTable& table, std::string_view path, const Assignment& assignment) {
  std::string reached;
  const Field* field = findField(table, reached);
  while (!path.empty() && field == nullptr) {
    const auto [key, rest] = splitPath(path);
    const std::vector<std::string_view> keys = keysOf(table, reached);
    if (std::ranges::find(keys, key) == keys.end()) {
      throw Error("{}: unknown key \"{}\"; {}", assignment.source, key, suggestName(key, keys));
    }
    reached = joinPath(reached, key);
    field = findField(table, reached);
    path = rest;
  }
  if (!path.empty()) return assignInside(*field, path, assignment);
  Reader reader(assignment.source);
  reader.read(field != nullptr ? assignment.valueFor(*field) : assignment.value(), table, reached,
              std::string(assignment.path));
  if (const std::string unknown = reader.unknownKeys(); !unknown.empty())
    throw Error("{}: {}", assignment.source, unknown);
}

}  // namespace

void readFields(const Json& object, const FieldTable& table, std::string_view source, Warnings& warnings) {
  Reader reader(source);
  reader.read(object, table, "", "");
  if (const std::string unknown = reader.unknownKeys(); !unknown.empty()) {
    warnings.push_back(fmt::format("{}: ignoring {}", source, unknown));
  }
}

Json writeFields(const FieldTable& table) {
  Json object = Json::object();
  for (const Field& field : table) {
    Json* node = &object;
    for (std::string_view path = field.path; !path.empty(); path = splitPath(path).second) {
      node = &(*node)[std::string(splitPath(path).first)];
    }
    *node = fieldJson(field);
  }
  return object;
}

void setField(const FieldTable& table, std::string_view assignment) {
  const Assignment parsed(assignment);
  assign(table, parsed.path, parsed);
}

void applySetting(Json& document, std::string_view assignment) {
  const Assignment parsed(assignment);
  Json* node = &document;
  for (std::string_view path = parsed.path; !path.empty(); path = splitPath(path).second) {
    const std::string_view key = splitPath(path).first;
    if (node->is_array()) {
      node = &(*node)[parsed.index(key, node->size(), true)];
    } else if (node->is_object() || node->is_null()) {
      node = &(*node)[std::string(key)];
    } else {
      parsed.refuseInside(key);
    }
  }
  *node = parsed.value();
}

}  // namespace sylva
