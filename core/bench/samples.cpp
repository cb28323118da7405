#include "core/bench/samples.h"

#include <algorithm>
#include <cmath>

namespace texelbench::bench {
namespace {

constexpr double longestWaitMs = 0.3;

} // namespace

Spread Spread::of(std::vector<double> samples) {
    if (samples.empty())
        return {};
    std::ranges::sort(samples);
    const auto quantile = [&](double share) {
        const double place = share * static_cast<double>(samples.size() - 1);
        return std::lerp(samples[static_cast<size_t>(place)], samples[static_cast<size_t>(std::ceil(place))],
                         place - std::floor(place));
    };
    return {quantile(0.5), quantile(0.25), quantile(0.75)};
}

bool StoppingRule::steady(const std::vector<double>& samples) const {
    return std::ssize(samples) >= fewestSteady && Spread::of(samples).relative() <= steadyWithin;
}

bool StoppingRule::enough(const std::vector<double>& samples, double elapsedMs) const {
    if (samples.empty())
        return false;
    const bool outOfTime = elapsedMs >= budgetMs && (std::ssize(samples) >= fewest || samples.back() >= budgetMs);
    return outOfTime || std::ssize(samples) >= most || steady(samples);
}

bool timerIsTrustworthy(double deviceMs, double wallMs, int launches) {
    return deviceMs > 0 && deviceMs <= 1.02 * wallMs && deviceMs >= 0.8 * wallMs - longestWaitMs * launches;
}

bool longEnoughToTestTimer(double wallMs, int launches) {
    return wallMs >= 10 * longestWaitMs * launches;
}

} // namespace texelbench::bench
