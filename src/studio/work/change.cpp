#include "studio/work/change.h"

#include <fmt/format.h>

#include <cmath>
#include <set>

namespace sylva::studio {
namespace {

Json differing(const Json& object, const Json& usual) {
  Json kept = Json::object();
  for (const auto& [key, value] : object.items()) {
    if (value != usual[key]) kept[key] = value.is_object() ? differing(value, usual[key]) : value;
  }
  return kept;
}

}  // namespace

Json rounded(double value, int decimals) {
  const double scale = std::pow(10.0, decimals);
  const double near = std::round(value * scale) / scale;
  return near == std::floor(near) && std::abs(near) < 0x1p53 ? Json(static_cast<int64_t>(near)) : Json(near);
}

Json whatDiffers(const FieldTable& fields, const FieldTable& usual) {
  return differing(writeFields(fields), writeFields(usual));
}

std::string freshName(const List& list, const std::string& stem) {
  std::set<std::string> taken;
  for (size_t i = 0; i < list.size(); ++i) {
    for (const Field& field : list.element(i)) {
      if (field.path == "name") taken.insert(*std::get<std::string*>(field.value));
    }
  }
  for (int number = 1;; ++number) {
    if (std::string name = fmt::format("{} {}", stem, number); !taken.contains(name)) return name;
  }
}

Json elementFor(const List& list, const std::string& species) {
  constexpr double kStep = 5;
  const Json blank = withBlankElement(list, writeFields);
  const bool first = list.size() == 0;
  const Json last = first ? blank : writeFields(list.element(list.size() - 1));
  if (last.is_number()) return rounded(last.get<double>() + 1, 6);
  if (last.is_array()) return {rounded(last[0].get<double>() + (first ? 0 : kStep), 3), last[1]};

  Json element = differing(last, blank);
  if (last.contains("name")) element["name"] = freshName(list, "new");
  if (last.contains("species") && first) element["species"] = species;
  if (last.contains("time") && !first) element["time"] = rounded(last["time"].get<double>() + kStep, 3);
  if (last.contains("points") && last["points"].empty()) element["points"] = {{-10, 0}, {10, 0}};
  return element;
}

}  // namespace sylva::studio
