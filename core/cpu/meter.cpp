#include "core/cpu/meter.h"

#include <fmt/format.h>
#include <omp.h>

#include <algorithm>
#include <ctime>
#include <thread>

namespace texelbench::cpu {

Meter::Meter(Effort effort, double budgetMs, Cancellation cancellation)
    : effort_(effort), budgetMs_(budgetMs), cancellation_(std::move(cancellation)) {}

void Meter::timeInOrder(Index count, Index atOnce, const std::string& method, const expr::RangeWork& work) {
    add(measure(count, atOnce, work), method);
}

void Meter::time(Index count, Index cost, const expr::RangeWork& work) {
    constexpr Index cellsAtOnce = Index{1} << 22;
    constexpr double worthThreadsMs = 0.05;
    const Index atOnce = std::max<Index>(1, cellsAtOnce / std::max<Index>(1, cost));
    const Timing alone = measure(count, atOnce, work);
    const int threads = static_cast<int>(std::min<Index>(omp_get_max_threads(), count));
    if (tuned() && threads > 1 && alone.ms > worthThreadsMs) {
        const Timing shared = measure(count, atOnce * threads, [&](Index begin, Index end) {
#pragma omp parallel for num_threads(threads)
            for (int part = 0; part < threads; ++part)
                work(begin + (end - begin) * part / threads, begin + (end - begin) * (part + 1) / threads);
        });
        expr::dismissThreads();
        if (shared.ms < alone.ms) {
            add(shared, fmt::format("a tuned loop on {} threads", threads));
            return;
        }
    }
    add(alone, tuned() ? "a tuned loop" : "a plain loop");
}

void Meter::extrapolate(double sinceMs, double factor) {
    timing_.ms = sinceMs + (timing_.ms - sinceMs) * factor;
    timing_.estimated = true;
}

Timing Meter::measure(Index count, Index atOnce, const expr::RangeWork& work) {
    atOnce = std::max<Index>(1, atOnce);
    const double allowance = allowanceMs();
    double ms = 0;
    for (Index done = 0; done < count; done += atOnce) {
        cancellation_.throwIfStopped();
        if (done > 0 && ms > allowance)
            return {.ms = ms * static_cast<double>(count) / static_cast<double>(done), .estimated = true};
        const Stopwatch watch;
        work(done, std::min(count, done + atOnce));
        ms += watch.elapsedMs();
    }
    return {bestOfRepeats(ms, [&] {
        for (Index done = 0; done < count; done += atOnce)
            work(done, std::min(count, done + atOnce));
    })};
}

/// A first run meets cold caches and sleeping threads, and a very short one is below the clock's resolution.
double Meter::bestOfRepeats(double firstMs, const std::function<void()>& whole) {
    constexpr double longEnoughMs = 30;
    constexpr double shortestBatchMs = 0.05;
    constexpr double enoughRepeatsMs = 20;
    const bool thorough = repeatsMs_ < enoughRepeatsMs;
    double best = firstMs;
    for (int round = 0; round < (thorough ? 4 : 1) && best < std::min(longEnoughMs, allowanceMs()); ++round) {
        cancellation_.throwIfStopped();
        const int batch = thorough ? static_cast<int>(shortestBatchMs / std::max(best, 1e-5)) + 1 : 1;
        const Stopwatch watch;
        for (int i = 0; i < batch; ++i)
            whole();
        const double ms = watch.elapsedMs();
        best = std::min(best, ms / batch);
        repeatsMs_ += ms;
    }
    return best;
}

void Meter::add(const Timing& step, const std::string& method) {
    timing_.ms += step.ms;
    timing_.estimated = timing_.estimated || step.estimated;
    if (step.ms > longestStepMs_) {
        longestStepMs_ = step.ms;
        timing_.method = method;
    }
}

void letWorkersSleep() {
    constexpr double longestWaitMs = 120;
    constexpr std::clock_t quietTicks = CLOCKS_PER_SEC / 2000;
    expr::dismissThreads();
    // OpenBLAS has no safe call for this, so watch the process's CPU time while this thread sleeps.
    for (const Stopwatch watch; watch.elapsedMs() < longestWaitMs;) {
        const std::clock_t before = std::clock();
        std::this_thread::sleep_for(std::chrono::milliseconds(5));
        if (std::clock() - before < quietTicks)
            return;
    }
}

} // namespace texelbench::cpu
