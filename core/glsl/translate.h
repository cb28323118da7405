#pragma once

#include "core/glsl/shader.h"

namespace texelbench::glsl {

/// Rewrites the tokens from Shader::written to Shader::dialect: old keywords, functions and outputs become today's, and
/// a user's name that a later dialect has taken gets `renamedPrefix`.
void translate(Shader& shader);

} // namespace texelbench::glsl
