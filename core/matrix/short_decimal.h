#pragma once

#include <bit>
#include <cstdint>
#include <cstring>

namespace texelbench {

/// Up to eight digits, found and added up in one 64-bit word.
struct DigitRun {
    int length = 0;
    std::uint64_t value = 0;

    explicit DigitRun(const char* text) {
        static_assert(std::endian::native == std::endian::little);
        std::uint64_t word = 0;
        std::memcpy(&word, text, sizeof word);
        word ^= 0x3030303030303030; // Digits become 0 to 9, and adding 0x76 takes any other byte past 0x7F.
        length = std::countr_zero(((word + 0x7676767676767676) | word) & 0x8080808080808080) / 8;
        word = word << (32 - 4 * length) << (32 - 4 * length);
        word = (word * 10 + (word >> 8)) & 0x00FF00FF00FF00FF;
        word = (word * 100 + (word >> 16)) & 0x0000FFFF0000FFFF;
        value = (word * 10000 + (word >> 32)) & 0xFFFFFFFF;
    }
};

inline constexpr int shortDecimalLookahead = 18;

/// Reads a number such as -123.456, with at most seven digits each side of the mark, and returns its end. It returns
/// null for any other text. Most cells are like this, and a general parser spends most of its time on them in
/// mispredicted branches, for the sign and the lengths. `text` must have shortDecimalLookahead bytes.
inline const char* readShortDecimal(const char* text, char decimal, double& value) {
    static constexpr std::int64_t powers[] = {1, 10, 100, 1000, 10'000, 100'000, 1'000'000, 10'000'000};
    const std::uint64_t negative = *text == '-' ? 1 : 0;
    const DigitRun whole(text + negative);
    const char* end = text + negative + whole.length;
    if (whole.length == 0 || whole.length == 8)
        return nullptr;
    auto size = static_cast<double>(static_cast<std::int64_t>(whole.value));
    if (*end == decimal) {
        const DigitRun fraction(end + 1);
        if (fraction.length == 8)
            return nullptr;
        end += fraction.length + 1;
        // Both are exact in float64, so the one division rounds correctly.
        const std::int64_t scale = powers[fraction.length];
        size = static_cast<double>(static_cast<std::int64_t>(whole.value * scale + fraction.value)) /
               static_cast<double>(scale);
    }
    value = std::bit_cast<double>(std::bit_cast<std::uint64_t>(size) | negative << 63);
    return *end == 'e' || *end == 'E' ? nullptr : end;
}

} // namespace texelbench
