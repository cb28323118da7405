#pragma once

#include "core/base/cancellation.h"
#include "core/base/stopwatch.h"

#include <string>
#include <string_view>

/// All that the command line needs of the operating system.
namespace texelbench::cli {

/// Ctrl-C stops the work between slices. A second one ends the program at once.
const Cancellation& cancelledBySignals();

/// Writing to a closed standard stream, or past `ulimit -f`, is then an error like a full disk.
void makeWritesFailPlainly();

/// One line on standard error that is rewritten in place, and wiped at the end. It shows only on a terminal, and only
/// once the work has taken long enough to be noticed.
class ProgressLine {
public:
    ProgressLine() = default;
    ~ProgressLine();
    ProgressLine(const ProgressLine&) = delete;
    ProgressLine& operator=(const ProgressLine&) = delete;

    void show(std::string_view text);

private:
    Stopwatch clock_;
    std::string shown_;
};

} // namespace texelbench::cli
