#include "core/error.h"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <numeric>

namespace sylva {
namespace {

/// Two neighbours swapped count as one slip.
size_t editDistance(std::string_view a, std::string_view b) {
  const auto same = [&](size_t i, size_t j) {
    return std::tolower(static_cast<unsigned char>(a[i - 1])) == std::tolower(static_cast<unsigned char>(b[j - 1]));
  };
  std::vector<std::vector<size_t>> slips(a.size() + 1, std::vector<size_t>(b.size() + 1));
  std::iota(slips[0].begin(), slips[0].end(), 0);
  for (size_t i = 1; i <= a.size(); ++i) {
    slips[i][0] = i;
    for (size_t j = 1; j <= b.size(); ++j) {
      slips[i][j] = std::min({slips[i - 1][j - 1] + (same(i, j) ? 0 : 1), slips[i - 1][j] + 1, slips[i][j - 1] + 1});
      if (i > 1 && j > 1 && same(i, j - 1) && same(i - 1, j))
        slips[i][j] = std::min(slips[i][j], slips[i - 2][j - 2] + 1);
    }
  }
  return slips.back().back();
}

}  // namespace

void addNew(Warnings& warnings, const Warnings& more) {
  for (const std::string& warning : more) {
    if (std::ranges::find(warnings, warning) == warnings.end()) warnings.push_back(warning);
  }
}

std::string_view nearestName(std::string_view typed, std::span<const std::string_view> known) {
  std::string_view nearest;
  size_t limit = std::min<size_t>(typed.size() / 3 + 1, 4);
  for (const std::string_view name : known) {
    if (typed.size() > name.size() + limit) continue;
    if (const size_t distance = editDistance(typed, name); distance < limit) {
      nearest = name;
      limit = distance;
    }
  }
  return nearest;
}

std::string suggestName(std::string_view typed, std::span<const std::string_view> known) {
  const std::string_view nearest = nearestName(typed, known);
  return nearest.empty() ? fmt::format("use one of {}", fmt::join(known, ", "))
                         : fmt::format("did you mean \"{}\"?", nearest);
}

}  // namespace sylva
