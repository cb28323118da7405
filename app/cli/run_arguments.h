#pragma once

#include "core/plan/request.h"

#include <vector>

namespace texelbench::cli {

/// The options of `run`, as they were typed.
struct RunArguments {
    std::string kernel;
    std::vector<std::string> inputs, params, formats;
    std::optional<std::string> shape, expect, seed, stage, device, timeout, out, matrix;
    bool roundTrips = false;
    bool decimalComma = false;
    bool json = false;

    /// These throw Error, which names the option.
    Request request() const;
    std::optional<int> deviceIndex() const;
};

} // namespace texelbench::cli
