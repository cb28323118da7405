#pragma once

#include "core/bench/samples.h"
#include "core/run/runner.h"

namespace texelbench::bench {

struct Measurement {
    /// The first run's report, with the medians of the warm runs as its times. If a run failed, so has this.
    ReportPtr report;
    GpuTimes cold; ///< The first run's own times.
    std::array<Spread, allPhases.size()> phases;
    Spread wall;
    std::optional<Spread> deviceKernel; ///< The kernel by the device's timer, if that agrees with the wall clock.
    int runs = 0;
    bool steady = false; ///< The spread became small before the time ran out.
};

/// Runs and checks a kernel once, warms up, then repeats it from the encoding of its inputs on.
Measurement measure(Runner& runner, const Request& request, const StoppingRule& rule = {},
                    const Cancellation& cancellation = {});

} // namespace texelbench::bench
