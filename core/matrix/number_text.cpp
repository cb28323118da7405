#include "core/matrix/number_text.h"

#include <fast_float/fast_float.h>
#include <fmt/compile.h>

#include <charconv>
#include <cmath>
#include <cstdint>
#include <optional>

namespace texelbench {
namespace {

/// Such a number is written in full: 65504 is no longer than the 65500 that reads back to the same half float.
bool isShortWholeNumber(double value) {
    return std::abs(value) < 1e10 && value != 0 && value == static_cast<double>(static_cast<std::int64_t>(value));
}

/// digits · 10^exponent
struct Decimal {
    std::uint64_t digits = 0;
    int length = 0;
    int exponent = 0;
};

Decimal decimalOf(double positive) {
    char text[numberTextCapacity];
    const char* end = std::to_chars(text, std::end(text), positive, std::chars_format::scientific).ptr;
    Decimal decimal;
    const char* next = text;
    for (; *next != 'e'; ++next) {
        if (*next == '.')
            continue;
        decimal.digits = decimal.digits * 10 + (*next - '0');
        ++decimal.length;
    }
    std::from_chars(next + (next[1] == '+' ? 2 : 1), end, decimal.exponent);
    decimal.exponent -= decimal.length - 1;
    return decimal;
}

double valueOf(std::uint64_t digits, int exponent) {
    char text[numberTextCapacity];
    double value = 0;
    fast_float::from_chars(text, fmt::format_to(text, FMT_COMPILE("{}e{}"), digits, exponent), value);
    return value;
}

/// Both neighbours of this length are tried, as a format that truncates reads back only the one above.
std::optional<double> shortened(double value, const Decimal& full, int length, double (*stored)(double)) {
    std::uint64_t unit = 1;
    for (int i = length; i < full.length; ++i)
        unit *= 10;
    const std::uint64_t below = full.digits / unit;
    const std::uint64_t up = full.digits % unit * 2 >= unit ? 1 : 0;
    for (const std::uint64_t digits : {below + up, below + 1 - up}) {
        const double candidate = std::copysign(valueOf(digits, full.exponent + full.length - length), value);
        if (stored(candidate) == value)
            return candidate;
    }
    return std::nullopt;
}

} // namespace

char* writeFloat64(char* out, double value) {
    if (isShortWholeNumber(value))
        return fmt::format_to(out, FMT_COMPILE("{}"), static_cast<std::int64_t>(value));
    return fmt::format_to(out, FMT_COMPILE("{}"), std::isnan(value) ? std::abs(value) : value);
}

char* writeFloat32(char* out, double value) {
    const auto single = static_cast<float>(value);
    if (isShortWholeNumber(single) || std::isnan(single))
        return writeFloat64(out, single);
    // Readers round to float64 first, which sends this float's shortest text to its neighbour.
    if (std::abs(single) == 7.038531e-26f)
        return fmt::format_to(out, FMT_COMPILE("{:.8g}"), single);
    return fmt::format_to(out, FMT_COMPILE("{}"), single);
}

char* writeShortest(char* out, double value, double (*stored)(double)) {
    if (!std::isfinite(value) || value == 0 || isShortWholeNumber(value))
        return writeFloat64(out, value);
    const Decimal full = decimalOf(std::abs(value));
    double best = value;
    for (int tooShort = 0, enough = full.length; enough - tooShort > 1;) {
        const int length = (tooShort + enough) / 2;
        const std::optional<double> candidate = shortened(value, full, length, stored);
        best = candidate.value_or(best);
        (candidate ? enough : tooShort) = length;
    }
    return writeFloat64(out, best);
}

} // namespace texelbench
