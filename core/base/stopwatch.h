#pragma once

#include <chrono>

namespace texelbench {

class Stopwatch {
public:
    double elapsedMs() const { return Milliseconds(Clock::now() - start_).count(); }

    /// The time since the last lap. The next begins at the same instant, so laps add up to the whole.
    double lapMs() {
        const Clock::time_point previous = start_;
        start_ = Clock::now();
        return Milliseconds(start_ - previous).count();
    }

private:
    using Clock = std::chrono::steady_clock;
    using Milliseconds = std::chrono::duration<double, std::milli>;
    Clock::time_point start_ = Clock::now();
};

} // namespace texelbench
