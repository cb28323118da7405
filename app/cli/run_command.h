#pragma once

#include "app/cli/run_arguments.h"
#include "core/base/cancellation.h"
#include "core/base/diagnostic.h"

namespace texelbench::cli {

/// Ctrl-C stops the work between slices. A second one ends the program at once.
const Cancellation& cancelledBySignals();

/// This and the next return the exit code.
int runKernel(const RunArguments& arguments);
/// For an error before any run, in the same form as a run's.
int reportFailure(const Error& error, bool json);

} // namespace texelbench::cli
