#include "core/matrix/text_encoding.h"

#include "core/base/text.h"

#include <algorithm>
#include <bit>

namespace texelbench {
namespace {

using namespace std::string_view_literals;

bool isCharacter(char32_t point) {
    return point <= 0x10FFFF && (point < 0xD800 || point > 0xDFFF);
}

void appendUtf8(std::string& text, char32_t point) {
    if (!isCharacter(point))
        point = U'\uFFFD';
    const int more = point < 0x80 ? 0 : point < 0x800 ? 1 : point < 0x10000 ? 2 : 3;
    text += static_cast<char>(more == 0 ? point : (0xFF80 >> more & 0xFF) | point >> 6 * more);
    for (int i = more - 1; i >= 0; --i)
        text += static_cast<char>(0x80 | (point >> 6 * i & 0x3F));
}

std::string fromWide(std::string_view bytes, size_t width, bool bigEndian) {
    const auto unitAt = [&](size_t offset) {
        char32_t unit = 0;
        for (size_t i = 0; i < width; ++i)
            unit = unit << 8 | static_cast<unsigned char>(bytes[offset + (bigEndian ? i : width - 1 - i)]);
        return unit;
    };
    std::string text;
    text.reserve(bytes.size() / width);
    for (size_t offset = 0; offset + width <= bytes.size(); offset += width) {
        char32_t point = unitAt(offset);
        if (point >> 10 == 0x36 && offset + 2 * width <= bytes.size() && unitAt(offset + width) >> 10 == 0x37) {
            offset += width;
            point = 0x10000 + ((point & 0x3FF) << 10 | (unitAt(offset) & 0x3FF));
        }
        appendUtf8(text, point);
    }
    if (bytes.size() % width != 0) // The file was cut short, so its last number must not pass for whole.
        appendUtf8(text, U'\uFFFD');
    return text;
}

/// Digits in UTF-16 have a zero in every other byte.
bool hasZerosFrom(std::string_view bytes, size_t first) {
    const std::string_view start = bytes.substr(0, 4096);
    size_t zeros[2] = {};
    for (size_t i = 0; i < start.size(); ++i)
        zeros[i % 2] += start[i] == 0 ? 1 : 0;
    return zeros[first] > start.size() / 4 && zeros[1 - first] <= start.size() / 32;
}

} // namespace

std::string_view narrowText(std::string_view bytes, std::string& storage) {
    if (bytes.starts_with("\xFF\xFE\0\0"sv) || bytes.starts_with("\0\0\xFE\xFF"sv))
        bytes = storage = fromWide(bytes, 4, bytes[0] == 0);
    else if (bytes.starts_with("\xFF\xFE") || bytes.starts_with("\xFE\xFF"))
        bytes = storage = fromWide(bytes, 2, bytes[0] == '\xFE');
    else if (hasZerosFrom(bytes, 0) || hasZerosFrom(bytes, 1))
        bytes = storage = fromWide(bytes, 2, hasZerosFrom(bytes, 0));
    while (bytes.starts_with("\xEF\xBB\xBF"))
        bytes.remove_prefix(3);
    return bytes;
}

char32_t takeCodePoint(std::string_view& text) {
    const auto lead = static_cast<unsigned char>(text.front());
    const size_t length = std::countl_one(lead);
    if (length >= 2 && length <= 4 && length <= text.size()) {
        constexpr char32_t least[] = {0, 0, 0x80, 0x800, 0x10000};
        char32_t point = lead & 0x7F >> length;
        size_t taken = 1;
        for (; taken < length && (text[taken] & 0xC0) == 0x80; ++taken)
            point = point << 6 | (text[taken] & 0x3F);
        if (taken == length && point >= least[length] && isCharacter(point)) {
            text.remove_prefix(length);
            return point;
        }
    }
    text.remove_prefix(1);
    constexpr std::u16string_view from128 = u"€?‚ƒ„…†‡ˆ‰Š‹Œ?Ž??‘’“”•–—˜™š›œ?žŸ";
    return lead >= 0x80 && lead < 0xA0 ? from128[lead - 0x80] : lead;
}

std::string quotedFromFile(std::string_view text) {
    std::string shown;
    while (!text.empty() && shown.size() < 60)
        appendUtf8(shown, takeCodePoint(text));
    std::ranges::replace(shown, '\t', ' ');
    return inQuotes(text.empty() ? shown : shown + "…");
}

} // namespace texelbench
