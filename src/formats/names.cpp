#include "formats/names.h"

#include <cctype>

namespace sylva {

std::string plainName(std::string_view name) {
  constexpr size_t kMostBytes = 120;
  std::string plain;
  for (const unsigned char letter : name) {
    if (plain.size() >= kMostBytes && (letter & 0xc0U) != 0x80) break;
    const bool kept =
        letter >= 0x80 || std::isalnum(letter) != 0 || (!plain.empty() && (letter == '-' || letter == '.'));
    plain += kept ? static_cast<char>(letter) : '_';
  }
  return plain.empty() ? "_" : plain;
}

}  // namespace sylva
