#pragma once

#include <vector>

/// The statistics of repeated timings. Nothing here needs a GPU.
namespace texelbench::bench {

struct Spread {
    double median = 0;
    double low = 0;  ///< The first quartile.
    double high = 0; ///< The third.

    /// Half the distance between the quartiles, as a share of the median.
    double relative() const { return median > 0 ? (high - low) / 2 / median : 0; }
    static Spread of(std::vector<double> samples);
};

/// When to stop repeating a run.
struct StoppingRule {
    double budgetMs = 2000;
    double steadyWithin = 0.02;
    int fewestSteady = 10; ///< Fewer runs can agree by chance.
    int fewest = 3;        ///< Whatever the budget, unless one run alone outlasts it.
    int most = 200;

    bool steady(const std::vector<double>& samples) const;
    bool enough(const std::vector<double>& samples, double elapsedMs) const;
};

/// A device's timer must read a little less than the wall clock, which also counts the wait for each launch.
bool timerIsTrustworthy(double deviceMs, double wallMs, int launches);
/// In a short kernel the waits could hide any error, so there a timer passes without being tested.
bool longEnoughToTestTimer(double wallMs, int launches);

} // namespace texelbench::bench
