#pragma once

#include <nlohmann/json.hpp>

#include <optional>
#include <string>
#include <vector>

#include "json/json.h"

namespace sylva::studio {

/// Sets the value at a path, as `--set` names it, or with no value removes it.
struct Change {
  std::string path;
  std::optional<Json> value;
};

using Changes = std::vector<Change>;

/// To that many decimals, so that a file reads as if it had been typed.
Json rounded(double value, int decimals);

/// The fields whose values are not those of `usual`, which is a table of the same kind.
Json whatDiffers(const FieldTable& fields, const FieldTable& usual);

/// A name that begins with `stem`, and that none of the list's elements has.
std::string freshName(const List& list, const std::string& stem);

/// One more element that a scene can take: like the list's last, where it has one.
Json elementFor(const List& list, const std::string& species);

}  // namespace sylva::studio
