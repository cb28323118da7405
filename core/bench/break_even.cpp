#include "core/bench/break_even.h"

#include <algorithm>
#include <cmath>

namespace texelbench::bench {
namespace {

struct Duel {
    double value = 0;
    std::optional<double> lead; ///< The logarithm of the CPU's time over the GPU's. Nothing where either is missing.
    bool estimated = false;

    bool won() const { return lead > 0.0; }
};

double crossing(const Duel& lost, const Duel& won) {
    const double share = lost.lead.value() / (lost.lead.value() - won.lead.value());
    const double value =
        lost.value > 0 ? lost.value * std::pow(won.value / lost.value, share) : std::lerp(lost.value, won.value, share);
    // It lies between two measurements, so more than two digits would be made up.
    const bool whole = lost.value == std::floor(lost.value) && won.value == std::floor(won.value);
    const double digit = std::pow(10.0, std::floor(std::log10(std::max(std::abs(value), 1e-300))) - 1);
    const double step = whole ? std::max(digit, 1.0) : digit;
    return std::min(std::ceil(value / step) * step, won.value);
}

} // namespace

std::optional<cpu::Timing> timeOf(const Measurement& measurement, Series series) {
    if (!measurement.sound())
        return std::nullopt;
    const std::optional<cpu::Baseline>& cpu = measurement.report->cpu;
    switch (series) {
    case Series::EndToEnd:
        return cpu::Timing{measurement.report->gpu.wallMs};
    case Series::Kernel:
        return cpu::Timing{measurement.kernel().median};
    case Series::Plain:
        return cpu ? std::optional(cpu->plain) : std::nullopt;
    case Series::Tuned:
        return cpu ? std::optional(cpu->tuned) : std::nullopt;
    case Series::Software:
        break;
    }
    return measurement.software;
}

std::optional<BreakEven> breakEven(const Study& study, Series rival) {
    std::vector<Duel> duels;
    for (const Point* point : study.sorted()) {
        const std::optional<cpu::Timing> gpu = timeOf(point->measurement, Series::EndToEnd),
                                         cpu = timeOf(point->measurement, rival);
        duels.push_back(gpu && cpu ? Duel{point->value, std::log(cpu->ms / gpu->ms), cpu->estimated}
                                   : Duel{point->value});
    }
    while (!duels.empty() && !duels.back().lead)
        duels.pop_back();
    if (duels.empty())
        return std::nullopt;

    const auto lastWon = std::find_if(duels.rbegin(), duels.rend(), std::mem_fn(&Duel::won));
    if (lastWon == duels.rend())
        return BreakEven{BreakEven::Wins::Never};
    if (lastWon != duels.rbegin())
        return BreakEven{BreakEven::Wins::Sometimes, lastWon->value, lastWon->estimated};
    const auto below = std::find_if_not(duels.rbegin(), duels.rend(), std::mem_fn(&Duel::won));
    if (below == duels.rend())
        return BreakEven{BreakEven::Wins::Always, duels.front().value, duels.front().estimated};
    const Duel& firstWon = *std::prev(below);
    // No line is drawn through a point that failed.
    return BreakEven{BreakEven::Wins::From, below->lead ? crossing(*below, firstWon) : firstWon.value,
                     firstWon.estimated || below->estimated};
}

Series bestRival(const Study& study) {
    const bool tuned = std::ranges::any_of(
        study.points, [](const Point& point) { return timeOf(point.measurement, Series::Tuned).has_value(); });
    return tuned ? Series::Tuned : Series::Software;
}

std::optional<Index> runsToWin(const Measurement& measurement, Series rival) {
    const std::optional<cpu::Timing> cpu = timeOf(measurement, rival);
    const GpuTimes& gpu = measurement.report->gpu;
    const double kernelMs = gpu[Phase::Kernel].ms; // By the wall clock, since each run waits for its launch.
    if (!cpu || cpu->ms <= 1.05 * kernelMs)
        return std::nullopt;
    return static_cast<Index>((gpu.wallMs - kernelMs) / (cpu->ms - kernelMs)) + 1;
}

} // namespace texelbench::bench
