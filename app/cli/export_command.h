#pragma once

#include "app/cli/run_arguments.h"

namespace texelbench::cli {

/// Runs the kernel, then writes its page to `arguments.out`. Returns the exit code, which is the run's.
int exportPage(const RunArguments& arguments, bool embedOutsideFiles);

} // namespace texelbench::cli
