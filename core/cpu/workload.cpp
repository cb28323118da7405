#include "core/cpu/workload.h"

#include "core/expr/functions/per_cell.h"

namespace texelbench::cpu {
namespace {

using expr::Node;

/// As in `(A > 0) & (B > 0)`, whose operands float32 holds.
bool isLogical(const Node& node) {
    if (node.function == nullptr)
        return false;
    const expr::CellRule* rule = node.function->cellRule.get();
    return node.function->typing == expr::Typing::Boolean ||
           (rule != nullptr && rule->onWords && node.function->typing == expr::Typing::Widest &&
            std::ranges::all_of(node.arguments, [](const expr::NodePointer& part) { return isLogical(*part); }));
}

} // namespace

Workload::Workload(const Node& root, const expr::Scope& scope, expr::Evaluator& evaluator)
    : scope_(scope), evaluator_(evaluator) {
    hasInputs_ = survey(root, {}).input;
}

bool Workload::includes(const Node& node) const {
    const auto found = sources_.find(&node);
    return found != sources_.end() &&
           (found->second.input || found->second.variable || (found->second.generator && !hasInputs_));
}

Workload::Sources Workload::survey(const Node& node, const std::set<std::string>& variables) {
    if (const auto known = sources_.find(&node); known != sources_.end())
        return known->second;
    const expr::Evaluator::Descent descent(evaluator_);
    using enum expr::Function::Kind;
    const expr::Function* function = node.function;
    Sources sources;

    if (node.kind == Node::Kind::Name) {
        if (variables.contains(node.text))
            sources.variable = true;
        else if (const auto named = scope_.find(node.text); named == scope_.end())
            return sources;
        else if (const std::optional<expr::Expression>& definition = named->second.definition)
            sources = survey(definition->root(), {});
        else
            sources.input = named->second.input;
    } else if (function != nullptr && (function->kind == Generator || function->kind == Random)) {
        sources.generator = true;
    } else if (function == nullptr || (function->kind != File && function->kind != Measure)) {
        std::set<std::string> inner = variables;
        for (const expr::NodePointer& argument : node.arguments) {
            if (!argument)
                continue;
            const Sources part = survey(*argument, inner);
            sources = {sources.input || part.input, sources.generator || part.generator,
                       sources.variable || part.variable};
            if (node.kind == Node::Kind::Iterate)
                inner.insert(argument->keyword);
        }
        if (function != nullptr && function->cellRule && function->cellRule->onWords && !isLogical(node))
            usesWords_ = true;
    }
    return sources_[&node] = sources;
}

} // namespace texelbench::cpu
