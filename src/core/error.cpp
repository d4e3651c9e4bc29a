#include "core/error.h"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <numeric>

namespace sylva {
namespace {

size_t editDistance(std::string_view a, std::string_view b) {
  const auto lower = [](char c) { return std::tolower(static_cast<unsigned char>(c)); };
  std::vector<size_t> row(b.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (const char letter : a) {
    size_t diagonal = row[0]++;
    for (size_t j = 1; j < row.size(); ++j) {
      const size_t replace = diagonal + (lower(letter) == lower(b[j - 1]) ? 0 : 1);
      diagonal = row[j];
      row[j] = std::min({replace, row[j] + 1, row[j - 1] + 1});
    }
  }
  return row.back();
}

}  // namespace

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
