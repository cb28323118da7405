#pragma once

#include <string>
#include <vector>

namespace texelbench::cli {

/// False if the arguments ask for the window: there are none, or there is only a file.
bool isCommand(const std::vector<std::string>& arguments);
/// Returns the exit code.
int execute(std::vector<std::string> arguments);

} // namespace texelbench::cli
