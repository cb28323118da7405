#pragma once

#include "core/plan/compiled_pass.h"

namespace texelbench::plan {

/// Gives each pass its shapes and textures, and writes the repeats out, into the experiment's Plan.
void schedule(const std::vector<CompiledPass>& passes, Planning& planning, Experiment& experiment);

} // namespace texelbench::plan
