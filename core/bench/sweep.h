#pragma once

#include "core/plan/outline.h"
#include "core/plan/request.h"

namespace texelbench::bench {

/// A param, and the values to measure a kernel at.
struct Sweep {
    static constexpr size_t mostValues = 200;

    std::string param;
    std::vector<double> values;

    /// `text` has numbers, or ranges that double, between commas: "64, 100, 2**10", "16..1024". Throws Error.
    static Sweep parse(std::string param, std::string_view text);
    /// False if only lines that the request's options replace mention the param.
    bool affects(const Request& request) const;
};

/// As `--set` takes it: a whole number has no point or exponent.
std::string settingText(double value);
/// The params that are one number.
std::vector<Outline::Param> sweepableParams(const Outline& outline);
/// Values for Sweep::parse that show how the time grows, and stay near the present one, whose time is known.
std::string suggestedValues(const Outline::Param& param);

} // namespace texelbench::bench
