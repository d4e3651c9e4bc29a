#pragma once

#include <fmt/core.h>

#include <span>
#include <stdexcept>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace sylva {

/// A failure that the user can mend. Its message names the file, the key and the cure.
class Error : public std::runtime_error {
 public:
  template <typename... Args>
  explicit Error(fmt::format_string<Args...> format, Args&&... args)
      : std::runtime_error(fmt::format(format, std::forward<Args>(args)...)) {}
};

/// Things that the user should hear of but that do not stop the work. The caller prints them.
using Warnings = std::vector<std::string>;

/// Appends those of `more` that are not there yet.
void addNew(Warnings& warnings, const Warnings& more);

/// The known name that `typed` most likely misspells, ignoring case; empty when none is close.
std::string_view nearestName(std::string_view typed, std::span<const std::string_view> known);

/// The cure for an unknown name: `did you mean "x"?` when one is close, otherwise `use one of a, b, c`.
std::string suggestName(std::string_view typed, std::span<const std::string_view> known);

}  // namespace sylva
