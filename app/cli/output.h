#pragma once

#include "app/cli/run_arguments.h"
#include "core/base/cancellation.h"
#include "core/run/report.h"

/// Results go to standard output or a file, and messages to standard error.
namespace texelbench::cli {

/// Throws Error if the text cannot be written, as on a full disk.
void printOut(std::string_view text);
void printMessage(std::string_view text);

/// Writes the matrix that `--out` asks for, and adds to the report what the file could not hold. Throws Error.
void writeOut(Report& report, const RunArguments& arguments, const Cancellation& cancellation);

/// This and the next return the exit code.
int printReport(const Report& report, const RunArguments& arguments);
/// For an error outside any run, in the same form as a run's. Never throws.
int printFailure(const Error& error, bool json);

} // namespace texelbench::cli
