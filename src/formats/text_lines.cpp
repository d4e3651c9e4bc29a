#include "formats/text_lines.h"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>

#include "core/error.h"

namespace sylva {

std::string_view trimmed(std::string_view text) {
  text.remove_prefix(std::min(text.find_first_not_of(" \t"), text.size()));
  return text.substr(0, text.find_last_not_of(" \t") + 1);
}

std::string lowerCase(std::string_view text) {
  std::string lower(text);
  for (char& letter : lower) letter += letter >= 'A' && letter <= 'Z' ? 'a' - 'A' : 0;
  return lower;
}

std::string_view plainText(std::string_view bytes, std::string_view source) {
  if (bytes.find('\0') != std::string_view::npos) {
    throw Error("{}: it is not UTF-8 text (it may be UTF-16); save it as UTF-8", source);
  }
  return bytes.substr(bytes.starts_with("\xef\xbb\xbf") ? 3 : 0);
}

std::string_view takeLine(std::string_view& text) {
  const size_t end = std::ranges::find_if(text, [](char c) { return c == '\n' || c == '\r'; }) - text.begin();
  const std::string_view line = text.substr(0, end);
  text.remove_prefix(std::min(end + (text.substr(end).starts_with("\r\n") ? 2 : 1), text.size()));
  return line;
}

std::optional<double> finiteNumber(std::string_view word) {
  std::array<char, 64> letters{};
  word.remove_prefix(word.starts_with('+') ? 1 : 0);
  if (word.size() > letters.size()) return {};
  const char* end = std::ranges::replace_copy(word, letters.data(), ',', '.').out;
  double number = 0;
  const auto [stop, failure] = std::from_chars(letters.data(), end, number);
  if (failure != std::errc{} || stop != end || !std::isfinite(number)) return {};
  return number;
}

}  // namespace sylva
