// A field table as a page of the manual.

#include <fmt/format.h>

#include <cmath>

#include "core/overloaded.h"
#include "json/json.h"

namespace sylva {
namespace {

struct Cells {
  std::string type;
  std::string value;
};

Cells cellsOf(const Field& field) {
  return std::visit(Overloaded{
                        [](const bool* value) { return Cells{"true or false", fmt::to_string(*value)}; },
                        [](const int* value) { return Cells{"whole number", fmt::to_string(*value)}; },
                        [](const float* value) { return Cells{"number", fmt::to_string(*value)}; },
                        [](const double* value) { return Cells{"number", fmt::to_string(*value)}; },
                        [](const std::string* value) { return Cells{"text", fmt::format("\"{}\"", *value)}; },
                        [](const vec2* v) { return Cells{"2 numbers", fmt::format("[{}, {}]", v->x, v->y)}; },
                        [](const vec3* v) { return Cells{"3 numbers", fmt::format("[{}, {}, {}]", v->x, v->y, v->z)}; },
                        [](const Choice& choice) {
                          return Cells{fmt::format("`{}`", fmt::join(choice.names, "`, `")),
                                       fmt::format("\"{}\"", choice.names[choice.get()])};
                        },
                        [](const List& list) {
                          const size_t size = list.size();
                          return Cells{"list",
                                       size == 0 ? "[]" : fmt::format("[{} item{}]", size, size == 1 ? "" : "s")};
                        },
                    },
                    field.value);
}

std::string rowsOf(const FieldTable& table, const std::string& parent) {
  std::string rows;
  for (const Field& field : table) {
    const std::string path = parent + (parent.empty() || field.path.empty() ? "" : ".") + field.path;
    const List* list = std::get_if<List>(&field.value);
    const Cells cells = cellsOf(field);
    const std::string range = describeRange(field.range);
    rows += fmt::format("| `{}` | {} | {}{} | `{}` | {} |\n", path, cells.type, range,
                        list != nullptr && !range.empty() ? " items" : "", cells.value, field.help);
    if (list == nullptr) continue;
    rows += withBlankElement(*list, [&](const FieldTable& element) { return rowsOf(element, path + ".N"); });
  }
  return rows;
}

}  // namespace

std::string describeRange(Range range) {
  const bool hasMin = std::isfinite(range.min);
  const bool hasMax = std::isfinite(range.max);
  // Ten digits show any int; a bound that came from a float has only its shortest text.
  const auto shown = [](double bound) {
    return bound == std::floor(bound) ? fmt::format("{:.10g}", bound) : fmt::to_string(static_cast<float>(bound));
  };
  if (hasMin && hasMax) return fmt::format("{} to {}", shown(range.min), shown(range.max));
  if (hasMin) return "at least " + shown(range.min);
  return hasMax ? "at most " + shown(range.max) : "";
}

std::string describeFields(const FieldTable& table) {
  return "| Key | Type | Range | Default | Meaning |\n|---|---|---|---|---|\n" + rowsOf(table, "");
}

}  // namespace sylva
