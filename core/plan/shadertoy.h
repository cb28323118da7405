#pragma once

#include "core/plan/stage_text.h"

namespace texelbench::plan {

/// Gives a shader that has `mainImage` and no `main` what Shadertoy would: its uniforms, an output and a `main`.
/// Returns whether it did.
bool addShadertoyFrame(StageText& text);

} // namespace texelbench::plan
