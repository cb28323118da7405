// Times one kernel under many settings of its params, to tune it:
//
//     kernel_bench KERNEL "N=1024 ROWS=4" "N=1024 ROWS=8" ...
//
// Each line gives the warm kernel time by the device's timer (or - where that is not trusted) and by the wall clock.
#include "core/base/limits.h"
#include "core/base/text.h"
#include "core/bench/benchmark.h"
#include "core/kernel/samples.h"
#include "core/report/sentences.h"
#include "tests/support/gpu.h"

#include <fmt/format.h>

int main(int argc, char** argv) {
    using namespace texelbench;
    if (argc < 3)
        return 2;
    const kernel::Sample* sample = kernel::findSample(argv[1]);
    for (const std::string_view settings : std::span(argv + 2, argc - 2)) {
        Request request{.source = sample ? std::string(sample->text) : readFile(argv[1], limits::sourceBytes),
                        .timeCpu = false};
        for (const std::string_view setting : split(settings, ' '))
            request.params[std::string(split(setting, '=').front())] = split(setting, '=').back();
        const bench::Measurement measured = bench::measure(test::runner(), request, {.budgetMs = 500});
        const GpuTimes& times = measured.report->gpu;
        fmt::print("{:>9} {:9.4f} ms kernel, {:9.3f} ms in all  {}  {}\n",
                   measured.deviceKernel ? fmt::format("{:.4f}", measured.deviceKernel->median) : "-",
                   times[Phase::Kernel].ms, times.wallMs, settings, verdictSentence(*measured.report));
        std::fflush(stdout);
    }
}
