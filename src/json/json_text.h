#pragma once

#include <string>
#include <string_view>

#include "json/json.h"

// Changes one value in the text of a JSON file, and leaves the rest as it was typed: its comments, its layout and its
// line ends. The text must be one that `parseJson` takes. A path is keys and lists' places, joined by dots.

namespace sylva {

/// Makes the objects on the way. A place past a list's end appends to it.
void setInText(std::string& text, std::string_view path, const Json& value);

/// Nothing changes if there is no such value.
void eraseFromText(std::string& text, std::string_view path);

}  // namespace sylva
