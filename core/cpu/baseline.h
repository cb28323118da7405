#pragma once

#include "core/expr/evaluate.h"

namespace texelbench::cpu {

struct Timing {
    double ms = 0;
    std::string method;       ///< For a sentence: "a plain loop", "OpenBLAS on 2 threads".
    bool interpreted = false; ///< Part of it ran in the block interpreter, which is slower than a compiled loop.
    bool estimated = false;   ///< Scaled up from a part, because the whole would outrun the budget.
};

/// How long this CPU takes to compute a check in float32, from inputs that are already float32.
struct Baseline {
    Timing plain; ///< The obvious single-threaded loop.
    Timing tuned; ///< The best that this CPU does.
};

/// Nothing if the check computes nothing from the inputs or generators, as when it only loads a file.
/// Never call it while the software renderer draws: they share the cores.
std::optional<Baseline> timeBaseline(const expr::Expression& check, const expr::Scope& scope, expr::Context& context,
                                     double budgetMs = 1500);

enum class Effort { Plain, Tuned };

struct TimedResult {
    Timing timing;
    Matrix cells; ///< What the timed code computed. They are incomplete if the time is estimated.
};

/// One of the two baselines.
std::optional<TimedResult> computeTimed(const expr::Expression& check, const expr::Scope& scope, expr::Context& context,
                                        Effort effort, double budgetMs);

} // namespace texelbench::cpu
