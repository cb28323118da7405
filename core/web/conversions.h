#pragma once

#include "core/glsl/token.h"

namespace texelbench::web {

/// The same shader with every conversion from int to uint or float written out, as GLSL ES demands, and with
/// constructors in place of initialiser lists. The tokens are preprocessed, and compile as desktop GLSL.
glsl::Tokens withExplicitConversions(std::span<const glsl::Token> tokens);

} // namespace texelbench::web
