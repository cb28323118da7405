#pragma once

#include "core/plan/stage_text.h"

/// The two ways in which a param reaches a shader.
namespace texelbench::plan {

/// Reads the text's declarations anew, since the params that have values so far may choose between them with #if.
void expandWithParams(StageText& text, const Planning& planning);

/// The text with a #define for each param that it mentions and does not declare as a uniform.
glsl::Source withDefines(const StageText& text, const Planning& planning);

/// A param as the value of this uniform. Throws Error if its size or its values do not suit the uniform's type.
Uniform uniformFromParam(const glsl::Variable& uniform, const kernel::Definition& param, const Planning& planning);

/// Warns of a uniform that nothing sets, and offers it in the Outline.
void reportUnsetUniform(const glsl::Variable& uniform, const Planning& planning);

} // namespace texelbench::plan
