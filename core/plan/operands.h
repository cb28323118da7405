#pragma once

#include "core/plan/compiled_pass.h"

namespace texelbench::plan {

/// Connects a stage's samplers, attributes and other uniforms to matrices and params.
/// Throws Error for a matrix that is missing or does not suit its sampler.
void connectOperands(CompiledPass& pass, const glsl::Shader& shader, const FormatsByName& matrices,
                     const Planning& planning);

} // namespace texelbench::plan
