#pragma once

#include "core/expr/node.h"

namespace texelbench::expr {

/// Moves a call's arguments from the order written to that of its parameters. Throws Error if they do not fit.
void arrangeArguments(Node& call);

/// Brings either spelling of `iterate` to the one that Node describes. `semicolons` counts the arguments before each.
void arrangeIteration(Node& iteration, const std::vector<std::size_t>& semicolons);

} // namespace texelbench::expr
