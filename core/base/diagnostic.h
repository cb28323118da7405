#pragma once

#include <exception>
#include <string>
#include <string_view>
#include <vector>

namespace texelbench {

enum class Severity { Error, Warning, Note };

/// What kind of thing went wrong. Scripts match on the names, so one is never renamed.
enum class Code {
    Compile,
    Header,
    File,
    Shape,
    Format,
    Option,
    Device,
    MissingInput,
    UnsetUniform,
    MissingValues,
    PrecisionLoss,
    Unwritten,
    NotFinite,
    MissingChannel,
    OutOfRange,
    Undefined,
    Portability,
    TooLarge,
    OutOfMemory,
    LoopLimit,
    Timeout,
    Interrupted,
    DeviceLost,
    Internal,
};

std::string_view nameOf(Severity severity);
std::string_view nameOf(Code code);

/// A message for the user. It names the cause, the place and the remedy.
struct Diagnostic {
    Severity severity = Severity::Error;
    Code code = Code::Internal;
    std::string message;
    int line = 0; ///< In the kernel's file, from 1. It is 0 where no line is to blame.

    bool operator==(const Diagnostic&) const = default;
};

using Diagnostics = std::vector<Diagnostic>;

/// Ends a run. The Runner catches it and puts its diagnostics in the Report.
class Error : public std::exception {
public:
    Error(Code code, std::string message, int line = 0);
    explicit Error(Diagnostics diagnostics);

    const Diagnostics& diagnostics() const { return diagnostics_; }
    const Diagnostic& first() const { return diagnostics_.front(); }
    const char* what() const noexcept override { return first().message.c_str(); }

    /// The same error, with this line wherever it had none.
    Error atLine(int line) const;

private:
    Diagnostics diagnostics_;
};

} // namespace texelbench
