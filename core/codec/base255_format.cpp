#include "core/codec/cell_codec.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>

namespace texelbench {
namespace {

struct Base255Cell {
    struct Stored {
        std::uint8_t head, digits[3];
    };
    static constexpr int negativeValue = 64;
    static constexpr int negativeExponent = 128;
    static constexpr double steps = 255.0 * 255 * 255;
    static constexpr double tooSmall = 0x1p-63; // The largest size whose exponent is below -62.
    static constexpr double largest = 0x1p61;

    static double powerOfTwo(int exponent) { return std::bit_cast<double>(std::uint64_t(exponent + 1023) << 52); }
    static int exponentOf(Stored stored) { return (stored.head & 63) * (stored.head & negativeExponent ? -1 : 1); }

    static Stored pack(double value) {
        const double size = std::min(std::abs(value), largest);
        if (!(size > tooSmall))
            return {};
        // The float64 just below has the same ceil(log2), less one, in its exponent bits.
        const int exponent = static_cast<int>((std::bit_cast<std::uint64_t>(size) - 1) >> 52) - 1022;
        const double mantissa = size * powerOfTwo(-exponent);
        // Truncation is judged by the division that `unpack` makes, so that a decoded value keeps its digits.
        int whole = static_cast<int>(nearestWhole(mantissa * steps));
        whole -= whole / steps > mantissa ? 1 : 0;
        const int head = std::abs(exponent) + (value < 0 ? negativeValue : 0) + (exponent < 0 ? negativeExponent : 0);
        return {std::uint8_t(head),
                {std::uint8_t(whole / (255 * 255)), std::uint8_t(whole / 255 % 255), std::uint8_t(whole % 255)}};
    }

    static double unpack(Stored stored) {
        const int whole = (stored.digits[0] * 255 + stored.digits[1]) * 255 + stored.digits[2];
        return (stored.head & negativeValue ? -whole : whole) / steps * powerOfTwo(exponentOf(stored));
    }

    static std::vector<Field> fields(Stored stored) {
        const auto sign = [](bool negative) { return negative ? "negative" : "positive"; };
        std::vector<Field> fields = {
            {"r: exponent's sign", bitsText(stored.head >> 7, 1), sign(stored.head & negativeExponent)},
            {"r: sign", bitsText(stored.head >> 6, 1), sign(stored.head & negativeValue)},
            {"r: exponent", bitsText(stored.head, 6), fmt::format("2^{}", exponentOf(stored))}};
        constexpr const char* divisors[] = {"255", "255²", "255³"};
        for (int i = 0; i < 3; ++i)
            fields.push_back({fmt::format("{}: digit {}", "gba"[i], i + 1), bitsText(stored.digits[i], 8),
                              fmt::format("{} / {}", stored.digits[i], divisors[i])});
        return fields;
    }

    /// Digits past the range do not count as reading back, though `pack` would clamp them to the same value.
    static char* write(char* out, double value) {
        return writeShortest(out, value,
                             [](double number) { return std::abs(number) > largest ? number : unpack(pack(number)); });
    }

    /// encodeBase255 spells 0 and 2^61 in a second way when it was given a value that the format lacks.
    static bool wasClamped(const std::byte* texel) {
        const Stored stored = *reinterpret_cast<const Stored*>(texel);
        const auto digitsAre = [&](int g, int b) { return std::ranges::equal(stored.digits, std::array{g, b, 0}); };
        return (stored.head == 127 && digitsAre(0, 0)) || (exponentOf(stored) == 61 && digitsAre(254, 255));
    }

    /// The digits are cut, not rounded, and 2^e is up to twice the value.
    static double resolution(double value) {
        return std::abs(value) > tooSmall ? 2 * std::abs(value) / steps : tooSmall;
    }
};

} // namespace

constinit const Format base255Format = withCodec<Base255Cell>({
    .name = "rgba8-base255",
    .summary = "A float as an exponent and three base-255 digits, for WebGL 1. It is lossy.",
    .storage = {Scalar::Unorm8, 4},
    .channels = 4,
    .helper = "rgba8-base255",
    .cellType = "float",
    .readCell = "decodeBase255(texel)",
    .writeNumber = Base255Cell::write,
    .resolution = Base255Cell::resolution,
    .range = {-Base255Cell::largest, Base255Cell::largest, Base255Cell::tooSmall},
    .wasClamped = Base255Cell::wasClamped,
    .remedy = "Use rgba8-float, which keeps every float32, or rgba8-int for whole numbers.",
});

} // namespace texelbench
