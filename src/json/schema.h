#pragma once

#include "json/json.h"

namespace sylva {

/// A JSON Schema (draft 7) of the object that a table describes. The table's present values are its defaults.
Json schemaOf(const FieldTable& table);

/// The same for a tree's file, with the other forms that `readTreeJson` takes.
Json treeSchema();

/// Makes a schema that of a whole file, which may name it.
Json asFileSchema(const Json& schema, std::string_view title);

/// That of a key which states a format's version.
Json versionSchema(int newest);

}  // namespace sylva
