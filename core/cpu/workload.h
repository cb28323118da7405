#pragma once

#include "core/expr/evaluator.h"

namespace texelbench::cpu {

/// Which parts of a check are the work to time: those that depend on an input or, if none does, on a generator.
/// The rest are constants, which a program would have ready.
class Workload {
public:
    Workload(const expr::Node& root, const expr::Scope& scope, expr::Evaluator& evaluator);

    bool includes(const expr::Node& node) const;
    /// Whether the work uses 32-bit words, which float32 cannot hold.
    bool usesWords() const { return usesWords_; }

private:
    struct Sources {
        bool input = false;
        bool generator = false;
        bool variable = false; ///< Of an iteration, whose steps are always work.
    };

    Sources survey(const expr::Node& node, const std::set<std::string>& variables);

    const expr::Scope& scope_;
    expr::Evaluator& evaluator_;
    std::map<const expr::Node*, Sources> sources_;
    bool usesWords_ = false;
    bool hasInputs_ = false;
};

} // namespace texelbench::cpu
