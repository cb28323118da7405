#pragma once

#include <bit>
#include <cmath>
#include <cstdint>
#include <limits>

namespace texelbench {

/// The nearest IEEE 754 half float, ties to even. Going through float32 would round twice.
inline std::uint16_t halfBitsOf(double value) {
    const double size = std::abs(value);
    const auto bits = std::bit_cast<std::uint64_t>(size);
    std::uint64_t half = 0;
    if (std::isnan(value))
        half = 0x7E00;
    else if (size >= 65520)
        half = 0x7C00;
    else if (size < 0x1p-14) // The last bit of 2^28 is worth one denormal step, so the addition rounds.
        half = std::bit_cast<std::uint64_t>(size + 0x1p28) & 0x7FF;
    else // A mantissa that rounds up past its top carries into the exponent, as it should.
        half = ((bits + (std::uint64_t{1} << 41) - 1 + (bits >> 42 & 1)) >> 42) - ((1023 - 15) << 10);
    return static_cast<std::uint16_t>(half | (std::signbit(value) ? 0x8000 : 0));
}

inline double valueOfHalf(std::uint16_t half) {
    const std::uint64_t bits = half & 0x7FFF;
    double size = std::bit_cast<double>((bits + ((1023 - 15) << 10)) << 42);
    if (bits < 0x400)
        size = static_cast<double>(half & 0x3FF) * 0x1p-24;
    else if (bits >= 0x7C00)
        size = bits == 0x7C00 ? std::numeric_limits<double>::infinity() : std::numeric_limits<double>::quiet_NaN();
    return half & 0x8000 ? -size : size;
}

} // namespace texelbench
