#include "core/base/text.h"

#include <fmt/format.h>

#include <algorithm>

namespace texelbench {
namespace {

/// Swapping two neighbours counts as one edit, since that is the commonest slip.
size_t editDistance(std::string_view a, std::string_view b) {
    std::vector<std::vector<size_t>> cost(a.size() + 1, std::vector<size_t>(b.size() + 1));
    for (size_t i = 0; i <= a.size(); ++i) {
        for (size_t j = 0; j <= b.size(); ++j) {
            if (i == 0 || j == 0) {
                cost[i][j] = i + j;
                continue;
            }
            const size_t replaced = cost[i - 1][j - 1] + (a[i - 1] == b[j - 1] ? 0 : 1);
            cost[i][j] = std::min({cost[i - 1][j] + 1, cost[i][j - 1] + 1, replaced});
            if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1])
                cost[i][j] = std::min(cost[i][j], cost[i - 2][j - 2] + 1);
        }
    }
    return cost.back().back();
}

bool continuesCharacter(char byte) {
    return (static_cast<unsigned char>(byte) & 0xC0) == 0x80;
}

} // namespace

bool isName(std::string_view text) {
    return !text.empty() && isNameStart(text.front()) && std::ranges::all_of(text, isNameCharacter);
}

std::string_view trimmed(std::string_view text) {
    constexpr std::string_view blanks = " \t\r\n\f\v";
    const size_t first = text.find_first_not_of(blanks);
    if (first == std::string_view::npos)
        return text.substr(text.size());
    return text.substr(first, text.find_last_not_of(blanks) - first + 1);
}

std::vector<std::string_view> split(std::string_view text, char separator) {
    std::vector<std::string_view> parts;
    for (size_t end = 0; (end = text.find(separator)) != std::string_view::npos; text.remove_prefix(end + 1))
        parts.push_back(text.substr(0, end));
    parts.push_back(text);
    return parts;
}

std::string lowerCase(std::string_view text) {
    std::string lower(text);
    for (char& c : lower)
        if (c >= 'A' && c <= 'Z')
            c = static_cast<char>(c - 'A' + 'a');
    return lower;
}

std::string inQuotes(std::string_view text) {
    size_t length = std::min<size_t>(text.size(), 120);
    while (length > 0 && length < text.size() && continuesCharacter(text[length]))
        --length;
    std::string shown(text.substr(0, length));
    std::ranges::replace_if(
        shown, [](unsigned char c) { return c < ' ' || c == 0x7F; }, '?');
    return fmt::format("'{}{}'", shown, length < text.size() ? "…" : "");
}

std::string listed(const std::vector<std::string>& items, std::string_view conjunction) {
    if (items.size() < 2)
        return items.empty() ? "" : items.front();
    return fmt::format("{} {} {}", fmt::join(items.begin(), items.end() - 1, ", "), conjunction, items.back());
}

std::string withCommas(std::int64_t number) {
    std::string digits = std::to_string(number);
    const size_t sign = number < 0 ? 1 : 0;
    for (size_t end = digits.size(); end > 3 + sign; end -= 3)
        digits.insert(end - 3, 1, ',');
    return digits;
}

std::string counted(std::int64_t count, std::string_view noun) {
    const char* plural = noun.ends_with('s') || noun.ends_with("ch") ? "es" : "s";
    return fmt::format("{} {}{}", withCommas(count), noun, count == 1 ? "" : plural);
}

std::string didYouMean(std::string_view word, const std::vector<std::string>& candidates) {
    constexpr size_t longestWord = 64;
    if (word.size() > longestWord)
        return "";
    const std::string* best = nullptr;
    size_t bestDistance = word.size() < 3 ? 1 : word.size() / 3 + 1;
    for (const std::string& candidate : candidates) {
        if (candidate.size() > longestWord || candidate == word)
            continue;
        const size_t distance = editDistance(lowerCase(word), lowerCase(candidate));
        if (distance < bestDistance) {
            best = &candidate;
            bestDistance = distance;
        }
    }
    return best ? fmt::format(" Did you mean '{}'?", *best) : "";
}

} // namespace texelbench
