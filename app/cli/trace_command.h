#pragma once

#include "app/cli/run_arguments.h"
#include "core/run/report.h"
#include "core/trace/trace.h"

/// `trace` is `run`, with these added.
namespace texelbench::cli {

/// For a report that has a result and its surfaces. Throws Error.
trace::Trace traceCell(const Report& report, const RunArguments& arguments, const Cancellation& cancellation);
/// Returns the exit code.
int printTrace(const Report& report, const trace::Trace& trace, const RunArguments& arguments);

} // namespace texelbench::cli
