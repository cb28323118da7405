#pragma once

#include <string>
#include <string_view>

namespace texelbench {

/// The text without its byte-order mark. UTF-16 and UTF-32, marked or not, become UTF-8 in `storage`.
std::string_view narrowText(std::string_view bytes, std::string& storage);

/// The code point at the start of the text, which is then taken off it. A byte that is not UTF-8 is Windows-1252.
char32_t takeCodePoint(std::string_view& text);

/// As `inQuotes`, for a piece of a file that may not be UTF-8.
std::string quotedFromFile(std::string_view text);

} // namespace texelbench
