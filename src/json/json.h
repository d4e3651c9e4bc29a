#pragma once

#include <nlohmann/json_fwd.hpp>

#include <cstddef>
#include <string>
#include <string_view>

#include "core/error.h"
#include "core/fields.h"

namespace sylva {

/// Keeps its keys in order. To use one, include <nlohmann/json.hpp>.
using Json = nlohmann::ordered_json;

inline constexpr size_t kMaxJsonBytes = size_t{16} << 20;
inline constexpr size_t kMaxJsonDepth = 64;
/// The most keys in one object.
inline constexpr size_t kMaxJsonKeys = 1024;

// Errors and warnings begin with `source`, the name of the file.

/// Parses UTF-8 JSON that may hold comments. A syntax error or a repeated key gives `source:line:column`.
Json parseJson(std::string_view text, std::string_view source, size_t maxBytes = kMaxJsonBytes);

/// Indented by two spaces, with a final newline. Numbers read back exactly.
std::string formatJson(const Json& value);

/// Lays `object` over the fields. A missing key leaves its field alone, and a list is replaced whole. A wrong type or a
/// value out of range is an Error. Keys that the table lacks get one warning, with suggestions.
void readFields(const Json& object, const FieldTable& table, std::string_view source, Warnings& warnings);

/// Every field, in the table's order.
Json writeFields(const FieldTable& table);

/// Applies one `PATH=VALUE` of `--set` to the fields; an unknown path is an Error. A number in the path picks a list's
/// element (the list's length appends one) or a vector's component. VALUE is JSON, but text needs no quotes, a list
/// no brackets, and an integer may be written 0xRRGGBB or #RRGGBB.
void setField(const FieldTable& table, std::string_view assignment);

/// Applies one `PATH=VALUE` to a document that no table describes yet, making objects on the way. As above, but a VALUE
/// that is not JSON is text, and nothing checks the path until the document is read.
void applySetting(Json& document, std::string_view assignment);

/// What `use` returns for the table of a new element, which the list holds for just that long.
template <typename Use>
auto withBlankElement(const List& list, const Use& use) {
  const size_t size = list.size();
  list.resize(size + 1);
  auto result = use(list.element(size));
  list.resize(size);
  return result;
}

/// "0 to 1", "at least 0" or "at most 1"; empty for no bounds.
std::string describeRange(Range range);

/// A Markdown table of each field's path, type, range, present value (as its default) and help. It lists the fields of
/// a list's elements too.
std::string describeFields(const FieldTable& table);

}  // namespace sylva
