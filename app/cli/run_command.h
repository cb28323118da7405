#pragma once

#include "app/cli/run_arguments.h"
#include "core/base/diagnostic.h"

/// Both return the exit code.
namespace texelbench::cli {

int runKernel(const RunArguments& arguments);
/// For an error before any run, in the same form as a run's.
int reportFailure(const Error& error, bool json);

} // namespace texelbench::cli
