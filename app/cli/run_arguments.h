#pragma once

#include "core/plan/request.h"

#include <CLI/CLI.hpp>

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
    std::optional<std::string> cell; ///< Of `trace`, as is the next.
    bool float64 = false;

    /// These throw Error, which names the option.
    Request request() const;
    std::optional<int> deviceIndex() const;
    Cell tracedCell() const;
};

/// The parser writes to `run`, which must outlive it.
void addRunOptions(CLI::App& command, RunArguments& run);

} // namespace texelbench::cli
