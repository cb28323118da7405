#include "core/base/stopwatch.h"
#include "core/trace/subject.h"
#include "tests/support/gpu.h"

#include <fmt/format.h>

#include <algorithm>

/// Times the tracing of one cell of a product whose inner size is 1024: the first, which compiles, and later ones.
int main() {
    using namespace texelbench;
    fmt::print("{:<16}{:>10}{:>10}{:>16}{:>14}\n", "", "first ms", "next ms", "no steps, ms", "instructions");
    for (const char* name : {"matmul-naive", "matmul-packed", "matmul-tiled", "matmul-rgba8", "matmul-compute"}) {
        const ReportPtr report =
            test::runSample(name, {.inputs = {{"A", "uniform(64, 1024, -1, 1)"}, {"B", "uniform(1024, 64, -1, 1)"}},
                                   .keepSurfaces = true});
        test::valuesOf(report);
        Index instructions = 0;
        const auto median = [&](size_t runs, const trace::Options& options) {
            std::vector<double> times(runs);
            for (double& ms : times) {
                const Stopwatch stopwatch;
                instructions = report->traceable->trace("result", {20, 30}, options).instructions;
                ms = stopwatch.elapsedMs();
            }
            std::ranges::sort(times);
            return times[runs / 2];
        };
        const double first = median(1, {}), next = median(7, {}), bare = median(7, {.recordSteps = false});
        fmt::print("{:<16}{:>10.1f}{:>10.1f}{:>16.1f}{:>14}\n", name, first, next, bare, instructions);
    }
}
