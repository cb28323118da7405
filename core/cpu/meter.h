#pragma once

#include "core/base/stopwatch.h"
#include "core/cpu/baseline.h"
#include "core/expr/parallel.h"

namespace texelbench::cpu {

/// Adds up the times of the steps of one baseline, and keeps them within a budget.
class Meter {
public:
    Meter(Effort effort, double budgetMs, Cancellation cancellation);

    bool tuned() const { return effort_ == Effort::Tuned; }
    /// What one step may spend: half of what is left, so that later steps have some too.
    double allowanceMs() const { return (budgetMs_ - clock_.elapsedMs()) / 2; }

    /// Times `work` on items [0, count), in order and `atOnce` at a time. It must give the same result when repeated.
    /// Past the allowance, the remaining items are left undone and the time is scaled up.
    void timeInOrder(Index count, Index atOnce, const std::string& method, const expr::RangeWork& work);
    /// For independent items that each touch about `cost` cells. When tuned, it uses threads if they are faster.
    void time(Index count, Index cost, const expr::RangeWork& work);
    /// Scales the time since `sinceMs`, which covered only a part of the work.
    void extrapolate(double sinceMs, double factor);
    void markInterpreted() { timing_.interpreted = true; }

    const Timing& timing() const { return timing_; }

private:
    Timing measure(Index count, Index atOnce, const expr::RangeWork& work);
    double bestOfRepeats(double firstMs, const std::function<void()>& whole);
    void add(const Timing& step, const std::string& method);

    Effort effort_;
    double budgetMs_;
    Cancellation cancellation_;
    Stopwatch clock_;
    Timing timing_;
    double longestStepMs_ = -1;
    double repeatsMs_ = 0;
};

/// Waits, for a short time at most, until the worker threads of OpenBLAS and OpenMP have stopped spinning.
void letWorkersSleep();

} // namespace texelbench::cpu
