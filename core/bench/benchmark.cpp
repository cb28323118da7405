#include "core/bench/benchmark.h"

#include "core/base/stopwatch.h"

namespace texelbench::bench {
namespace {

template <typename Pick>
Spread spreadOf(const std::vector<GpuTimes>& runs, Pick pick) {
    std::vector<double> samples;
    samples.reserve(runs.size());
    for (const GpuTimes& run : runs)
        samples.push_back(pick(run));
    return Spread::of(std::move(samples));
}

GpuTimes mediansOf(const std::vector<GpuTimes>& runs, Measurement& measurement) {
    GpuTimes medians = runs.back();
    medians.wallMs = 0;
    for (const Phase phase : allPhases) {
        const Spread spread = spreadOf(runs, [&](const GpuTimes& run) { return run[phase].ms; });
        measurement.phases[static_cast<size_t>(phase)] = spread;
        medians[phase].savedMs = 0; // A warm run is what is being measured; the cold one stands apart.
        medians[phase].cached = false;
        medians.wallMs += medians[phase].ms = spread.median;
    }
    for (size_t pass = 0; pass < medians.passes.size(); ++pass)
        medians.passes[pass].ms = spreadOf(runs, [&](const GpuTimes& run) { return run.passes[pass].ms; }).median;
    measurement.wall = spreadOf(runs, [](const GpuTimes& run) { return run.wallMs; });
    const Spread device = spreadOf(runs, [](const GpuTimes& run) { return run.deviceMs; });
    medians.deviceMs = device.median;
    // llvmpipe times only a part of each draw, which can be near enough to pass.
    if (!measurement.report->softwareDevice &&
        timerIsTrustworthy(device.median, medians[Phase::Kernel].ms, measurement.launches()))
        measurement.deviceKernel = device;
    return medians;
}

} // namespace

int Measurement::launches() const {
    int count = 0;
    for (const PassTime& pass : report->gpu.passes)
        count += pass.draws;
    return count;
}

Measurement measure(Runner& runner, const Request& request, const StoppingRule& rule,
                    const Cancellation& cancellation) {
    const Cancellation timed =
        request.timeoutSeconds ? cancellation.withTimeout(*request.timeoutSeconds) : cancellation;
    Request warm = request;
    warm.timeoutSeconds.reset();
    Measurement measurement{runner.run(warm, timed)};
    if (!measurement.report->result)
        return measurement;
    measurement.cold = measurement.report->gpu;

    warm.reupload = true;
    warm.examine = warm.timeCpu = warm.keepSurfaces = false;
    std::vector<GpuTimes> runs;
    std::vector<double> walls;
    // The device's clocks and the driver's memory settle within two runs, but a long run is its own warm-up.
    int warmUps = measurement.cold.wallMs - measurement.cold[Phase::Compile].ms < rule.budgetMs / 4 ? 2 : 0;
    for (Stopwatch spent; !rule.enough(walls, spent.elapsedMs());) {
        const ReportPtr run = runner.run(warm, timed);
        if (!run->result && !runs.empty() && run->diagnostics.front().code == Code::Timeout)
            break;
        if (!run->result)
            return {run};
        if (warmUps-- > 0) {
            spent = {};
            continue;
        }
        runs.push_back(run->gpu);
        walls.push_back(run->gpu.wallMs);
    }

    Report report = *measurement.report;
    report.gpu = mediansOf(runs, measurement);
    measurement.report = std::make_shared<const Report>(std::move(report));
    measurement.runs = static_cast<int>(runs.size());
    measurement.steady = rule.steady(walls);
    return measurement;
}

} // namespace texelbench::bench
