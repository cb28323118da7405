#pragma once

#include <string>
#include <string_view>

namespace texelbench {

/// A user's text as one cell of a CSV file, whatever its separator. Text that a spreadsheet would take for a formula
/// gets an apostrophe in front.
std::string csvText(std::string_view text);

} // namespace texelbench
