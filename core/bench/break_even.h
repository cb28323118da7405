#pragma once

#include "core/bench/study.h"

/// Who wins, and from where. A result that is wrong or missing never wins.
namespace texelbench::bench {

enum class Series { EndToEnd, Kernel, Plain, Tuned, Software };

inline constexpr std::array allSeries{Series::EndToEnd, Series::Kernel, Series::Plain, Series::Tuned, Series::Software};

/// Nothing for a measurement that is not sound, or that lacks that series.
std::optional<cpu::Timing> timeOf(const Measurement& measurement, Series series);

struct BreakEven {
    enum class Wins {
        Never,
        Always,
        From,      ///< At every value above `value`.
        Sometimes, ///< Somewhere, but not at the highest value.
    };

    Wins wins = Wins::Never;
    double value = 0;       ///< Where the lines cross on log axes. For Sometimes, the highest value at which it wins.
    bool estimated = false; ///< It rests on a CPU time that was scaled up from a part.
};

/// The GPU end to end against a CPU series. Nothing if no point has both.
std::optional<BreakEven> breakEven(const Study& study, Series rival);
/// The best that the CPU did in this study: Tuned, or else Software.
Series bestRival(const Study& study);
/// How many runs of the kernel pay for one upload and one read-back. Nothing if the kernel alone is no faster.
std::optional<Index> runsToWin(const Measurement& measurement, Series rival);

} // namespace texelbench::bench
