#pragma once

#include "core/plan/input_cache.h"
#include "core/plan/stage_text.h"

namespace texelbench::plan {

/// Evaluates the `param`, `let` and `input` lines into Planning::scope, and lays the inputs out. The texts are
/// read anew as the params in their directives get values.
void bindDefinitions(Planning& planning, std::vector<PassText>& texts, InputCache& cache);

/// How an expression sees a matrix's texture.
inline Shape texelsOf(const Layout& layout) {
    return {layout.extent().height, layout.extent().width};
}

} // namespace texelbench::plan
