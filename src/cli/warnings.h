#pragma once

#include <cstdio>

#include "core/error.h"

namespace sylva {

/// Prints the warnings to stderr and forgets them.
inline void printWarnings(Warnings& warnings) {
  for (const std::string& warning : warnings) fmt::print(stderr, "sylva: warning: {}\n", warning);
  warnings.clear();
}

inline void printProgress(std::string_view line) { fmt::print(stderr, "{}\n", line); }

}  // namespace sylva
