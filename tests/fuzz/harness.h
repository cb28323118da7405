#pragma once

#include "core/base/diagnostic.h"

#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <optional>
#include <string_view>

namespace texelbench::fuzz {

inline std::string_view asText(const std::uint8_t* data, size_t size) {
    return {reinterpret_cast<const char*>(data), size};
}

inline void require(bool holds, const char* promise) {
    if (holds)
        return;
    std::fprintf(stderr, "Broken promise: %s\n", promise);
    std::abort();
}

/// An Error is a right answer to bad input, and gives nothing. Any other exception is a finding.
template <class Work>
auto unlessRefused(const Work& work) -> std::optional<decltype(work())> {
    try {
        return work();
    } catch (const Error&) {
        return std::nullopt;
    }
}

} // namespace texelbench::fuzz
