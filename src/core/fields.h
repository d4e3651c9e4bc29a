#pragma once

#include <functional>
#include <limits>
#include <span>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "core/vec.h"

namespace sylva {

struct Field;

/// The settings of one object, each declared once. The table points into the object, so it is valid only while the
/// object stays where it is. A setting's default is the value that it has in a default-constructed object.
using FieldTable = std::vector<Field>;

/// Inclusive bounds of a number, or of each component of a vector.
struct Range {
  double min = -std::numeric_limits<double>::infinity();
  double max = std::numeric_limits<double>::infinity();
};

/// The range of an integer that is an sRGB colour, 0xRRGGBB.
inline constexpr Range kColour{0, 0xffffff};

/// What a slider offers of a number whose range is far wider. It is empty where the range itself will do.
struct Usual {
  double min = 0;
  double max = 0;
  bool whole = false;
};

/// An enumeration, written as one of `names`.
struct Choice {
  std::span<const std::string_view> names;
  std::function<size_t()> get;
  std::function<void(size_t)> set;
};

/// A list. Its elements are objects with tables of their own, or plain values: a table of one field with an empty path.
struct List {
  std::function<size_t()> size;
  std::function<void(size_t)> resize;
  std::function<FieldTable(size_t)> element;
};

struct Field {
  /// The key's path in a JSON file, joined by dots: `environment.wind_strength`.
  std::string path;
  /// Vectors are written as JSON lists.
  std::variant<bool*, int*, float*, double*, std::string*, vec2*, vec3*, Choice, List> value;
  std::string_view help;
  /// For a list, the bounds of its length.
  Range range;
  Usual usual;
};

/// `names` follows the enumeration's order and must outlive the table.
template <typename Enum>
Choice choiceOf(Enum& value, std::span<const std::string_view> names) {
  return {names, [&value] { return static_cast<size_t>(value); }, [&value](size_t i) { value = static_cast<Enum>(i); }};
}

/// A list of objects, each described by `fieldsOf(element)`.
template <typename Element>
List listOf(std::vector<Element>& elements) {
  return {[&elements] { return elements.size(); }, [&elements](size_t count) { elements.resize(count); },
          [&elements](size_t i) { return fieldsOf(elements[i]); }};
}

/// A list of plain values, each within `range`.
template <typename Value>
List listOfValues(std::vector<Value>& values, Range range = {}) {
  return {[&values] { return values.size(); }, [&values](size_t count) { values.resize(count); },
          [&values, range](size_t i) { return FieldTable{{"", &values[i], "", range}}; }};
}

inline FieldTable joined(FieldTable first, const FieldTable& second) {
  first.insert(first.end(), second.begin(), second.end());
  return first;
}

/// Adds `fields` to `table` as the members of the object named `section`.
inline void addSection(FieldTable& table, const std::string& section, FieldTable fields) {
  for (Field& field : fields) {
    field.path = section + "." + field.path;
    table.push_back(std::move(field));
  }
}

}  // namespace sylva
