#pragma once

#include "core/expr/node.h"

#include <string_view>

namespace texelbench::expr {

/// Throws Error with Code::Header, or Code::TooLarge for a tree deeper than limits::nesting.
NodePointer parseTree(std::string_view text);

} // namespace texelbench::expr
