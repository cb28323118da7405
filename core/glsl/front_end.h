#pragma once

#include "core/glsl/dialect.h"

/// glslang, which judges every shader before a driver sees it, so that all devices give the same messages.
/// Both functions take a whole shader with its #version line, and throw Error with Code::Compile.
namespace texelbench::glsl {

Source preprocess(const Source& source, ShaderStage stage);
void validate(const Source& source, ShaderStage stage);

} // namespace texelbench::glsl
