#pragma once

#include "core/base/diagnostic.h"
#include "core/base/text.h"

#include <fmt/format.h>

#include <charconv>

/// Reading what follows an option. Each Error names the option.
namespace texelbench::cli {

inline Error badOption(std::string_view option, std::string_view text, std::string_view wanted) {
    return {Code::Option, fmt::format("{} takes {}, not {}.", option, wanted, inQuotes(text))};
}

template <typename Number>
Number numberIn(std::string_view option, std::string_view text, Number lowest, std::string_view wanted) {
    Number number{};
    const auto [end, failure] = std::from_chars(text.data(), text.data() + text.size(), number);
    if (failure != std::errc() || end != text.data() + text.size() || !(number >= lowest))
        throw badOption(option, text, wanted);
    return number;
}

inline std::uint64_t seedIn(std::string_view text) {
    return numberIn<std::uint64_t>("--seed", text, 0, "a whole number that is not negative");
}

inline double timeoutIn(std::string_view text) {
    return numberIn<double>("--timeout", text, 1e-9, "a number of seconds above 0");
}

} // namespace texelbench::cli
