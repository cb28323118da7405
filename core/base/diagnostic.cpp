#include "core/base/diagnostic.h"

#include <array>

namespace texelbench {

std::string_view nameOf(Severity severity) {
    constexpr std::array names{"error", "warning", "note"};
    return names.at(static_cast<size_t>(severity));
}

std::string_view nameOf(Code code) {
    constexpr std::array names{
        "compile",       "header",          "file",          "shape",          "format",         "option",
        "device",        "missing-input",   "unset-uniform", "missing-values", "precision-loss", "unwritten",
        "not-finite",    "missing-channel", "out-of-range",  "undefined",      "portability",    "too-large",
        "out-of-memory", "loop-limit",      "timeout",       "interrupted",    "device-lost",    "internal",
    };
    static_assert(names.size() == static_cast<size_t>(Code::Internal) + 1);
    return names.at(static_cast<size_t>(code));
}

Error::Error(Code code, std::string message, int line)
    : diagnostics_{{Severity::Error, code, std::move(message), line}} {}

Error::Error(Diagnostics diagnostics) : diagnostics_(std::move(diagnostics)) {}

Error Error::atLine(int line) const {
    Diagnostics placed = diagnostics_;
    for (Diagnostic& diagnostic : placed)
        if (diagnostic.line == 0)
            diagnostic.line = line;
    return Error(std::move(placed));
}

} // namespace texelbench
