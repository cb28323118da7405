#pragma once

#include <cstdint>

namespace texelbench::expr {

/// The value at one place in a SplitMix64 sequence. It needs none of those before it, so threads cannot change it.
constexpr std::uint64_t randomBits(std::uint64_t key, std::uint64_t counter) {
    std::uint64_t bits = key + (counter + 1) * 0x9E3779B97F4A7C15;
    bits = (bits ^ (bits >> 30)) * 0xBF58476D1CE4E5B9;
    bits = (bits ^ (bits >> 27)) * 0x94D049BB133111EB;
    return bits ^ (bits >> 31);
}

} // namespace texelbench::expr
