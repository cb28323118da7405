#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace texelbench {

constexpr bool isDigit(char c) {
    return c >= '0' && c <= '9';
}
constexpr bool isNameStart(char c) {
    return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || c == '_';
}
constexpr bool isNameCharacter(char c) {
    return isNameStart(c) || isDigit(c);
}
bool isName(std::string_view text);

std::string_view trimmed(std::string_view text);
std::vector<std::string_view> split(std::string_view text, char separator);
std::string lowerCase(std::string_view text);

/// The user's text in quotes, cut short and without control characters, so that it is safe in a message.
std::string inQuotes(std::string_view text);
/// "a", "a and b", "a, b and c".
std::string listed(const std::vector<std::string>& items, std::string_view conjunction = "and");
/// "4,194,304".
std::string withCommas(std::int64_t number);
/// "1 cell", "1,024 cells".
std::string counted(std::int64_t count, std::string_view noun);
/// " Did you mean 'output'?", or nothing if no candidate is close.
std::string didYouMean(std::string_view word, const std::vector<std::string>& candidates);

} // namespace texelbench
