#pragma once

#include "core/glsl/shader.h"

namespace texelbench::glsl {

/// Rewrites the tokens from Shader::written to Shader::dialect: old keywords, functions and outputs become today's, and
/// a user's name that a later dialect has taken gets `renamedPrefix`.
void translate(Shader& shader);

/// Whether it is an #extension line for something that every dialect that we run has built in.
bool namesCoreExtension(const Token& token);

} // namespace texelbench::glsl
