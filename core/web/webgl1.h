#pragma once

#include "core/plan/planner.h"

namespace texelbench::web {

/// What a kernel that suits WebGL 2 uses and WebGL 1 lacks: errors, and warnings where an extension makes up for it.
/// Mere spelling, such as `in` for `varying`, is not counted.
Diagnostics webGl1Findings(const plan::Experiment& experiment);

} // namespace texelbench::web
