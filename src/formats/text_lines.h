#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace sylva {

std::string_view trimmed(std::string_view text);

/// Changes only ASCII letters.
std::string lowerCase(std::string_view text);

/// UTF-8 text without its byte order mark. Throws, naming `source`, for text with zero bytes, as UTF-16 has.
std::string_view plainText(std::string_view bytes, std::string_view source);

/// Takes the first line off `text`, and returns it without its LF, CRLF or CR.
std::string_view takeLine(std::string_view& text);

/// The finite number that is the whole of `word`. Its decimal mark is a point or a comma.
std::optional<double> finiteNumber(std::string_view word);

}  // namespace sylva
