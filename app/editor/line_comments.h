#pragma once

#include <string>
#include <string_view>

namespace texelbench::app {

/// Puts `// ` before each line that is not blank, or takes it away if they all have it. A `//!` line is no comment.
std::string withCommentsToggled(std::string_view lines);

} // namespace texelbench::app
