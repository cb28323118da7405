#include "app/cli/terminal.h"

#include "app/cli/output.h"

#include <fmt/format.h>

#include <csignal>

#include <fcntl.h>
#include <unistd.h>

namespace texelbench::cli {

const Cancellation& cancelledBySignals() {
    static const Cancellation cancellation;
    static const Stopwatch clock;
    static std::atomic<double> firstSignalMs = 0;
    for (const int signal : {SIGINT, SIGTERM})
        std::signal(signal, [](int) {
            // `timeout` and other wrappers send one signal twice, which is not a second Ctrl-C.
            constexpr double repeatedWithinMs = 200;
            double first = 0;
            if (!firstSignalMs.compare_exchange_strong(first, clock.elapsedMs()) &&
                clock.elapsedMs() - first > repeatedWithinMs)
                std::_Exit(static_cast<int>(Status::Stopped));
            cancellation.cancel();
        });
    return cancellation;
}

void makeWritesFailPlainly() {
    // A stream that was closed would hand its number, and its output, to the next file that is opened.
    for (const int stream : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO})
        if (fcntl(stream, F_GETFD) < 0)
            open("/dev/null", O_RDONLY); // It gets the lowest free number, and writing to it still fails.
    std::signal(SIGXFSZ, SIG_IGN);
}

ProgressLine::~ProgressLine() {
    if (!shown_.empty())
        printMessage(fmt::format("\r{:{}}\r", "", shown_.size()));
}

void ProgressLine::show(std::string_view text) {
    constexpr double noticedMs = 300;
    if (clock_.elapsedMs() < noticedMs || text == shown_ || isatty(STDERR_FILENO) == 0)
        return;
    printMessage(fmt::format("\r{:{}}", text, std::max<size_t>(shown_.size(), 1)));
    shown_ = text;
}

} // namespace texelbench::cli
