#include "json/schema.h"

#include <nlohmann/json.hpp>

#include <cmath>
#include <ranges>

#include "core/overloaded.h"
#include "json/tree_json.h"

namespace sylva {
namespace {

Json bounded(Json schema, Range range, const char* least, const char* most) {
  const auto number = [](double bound) {
    return bound == std::floor(bound) ? Json(static_cast<int64_t>(bound)) : Json(bound);
  };
  if (std::isfinite(range.min)) schema[least] = number(range.min);
  if (std::isfinite(range.max)) schema[most] = number(range.max);
  return schema;
}

Json numberSchema(const char* type, Range range) { return bounded({{"type", type}}, range, "minimum", "maximum"); }

Json listSchema(const Json& items, Range length) {
  return bounded({{"type", "array"}, {"items", items}}, length, "minItems", "maxItems");
}

Json schemaOfField(const Field& field) {
  Json schema = std::visit(
      Overloaded{
          [](const bool*) { return Json{{"type", "boolean"}}; },
          [](const std::string*) { return Json{{"type", "string"}}; },
          [&](const int*) { return numberSchema("integer", field.range); },
          [&](const vec2*) { return listSchema(numberSchema("number", field.range), {2, 2}); },
          [&](const vec3*) { return listSchema(numberSchema("number", field.range), {3, 3}); },
          [](const Choice& choice) { return Json{{"enum", std::vector(choice.names.begin(), choice.names.end())}}; },
          [&](const List& list) { return listSchema(withBlankElement(list, schemaOf), field.range); },
          [&](const auto*) { return numberSchema("number", field.range); },
      },
      field.value);
  if (field.range.max == kColour.max)
    schema.update({{"type", {"number", "string"}}, {"pattern", "^(#|0[xX])[0-9a-fA-F]{6}$"}});
  if (!field.help.empty()) schema["description"] = field.help;
  if (!std::holds_alternative<List>(field.value)) schema["default"] = writeFields({{"", field.value}});
  return schema;
}

}  // namespace

Json schemaOf(const FieldTable& table) {
  Json schema;
  for (const Field& field : table) {
    Json* node = &schema;
    for (const auto key : std::views::split(field.path, '.')) {
      if (node->is_null()) *node = {{"type", "object"}, {"additionalProperties", false}};
      node = &(*node)["properties"][std::string(key.begin(), key.end())];
    }
    *node = schemaOfField(field);
  }
  return schema;
}

Json treeSchema() {
  TreeOptions options;
  const FieldTable table = fieldsOf(options);
  Json schema = schemaOf(table);
  Json& sections = schema["properties"];
  for (Json& option : sections["branch"]["properties"]) {
    if (option.contains("properties") && option["properties"].contains("1")) option["type"] = {"object", "array"};
  }
  sections["bark"]["properties"]["maps"] =
      sections["leaves"]["properties"]["map"] = {{"description", "Ez Tree's app saves it; it is not used"}};
  sections["sylva"]["properties"]["version"] = versionSchema(kTreeFormatVersion);
  return schema;
}

Json asFileSchema(const Json& schema, std::string_view title) {
  Json file{{"$schema", "http://json-schema.org/draft-07/schema#"}, {"title", title}, {"allowComments", true}};
  file.update(schema);
  file["properties"]["$schema"] = {{"type", "string"}};
  return file;
}

Json versionSchema(int newest) {
  return {{"type", "integer"}, {"minimum", 1}, {"maximum", newest}, {"description", "The version of this format"}};
}

}  // namespace sylva
