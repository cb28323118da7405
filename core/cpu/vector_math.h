#pragma once

#include "core/expr/functions/per_cell.h"

namespace texelbench::cpu {

/// A loop in vector instructions for a function that the compiler leaves scalar, or null if this system has none.
expr::CellLoop<float> vectorMathLoop(std::string_view function);

} // namespace texelbench::cpu
