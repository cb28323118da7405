#pragma once

#include <filesystem>
#include <optional>

namespace texelbench::app {

/// Opens the window, on `file` if there is one, and returns the exit code once it is closed.
/// With no display it says so on standard error, and the exit code is 2.
int launchWindow(int argc, char** argv, const std::optional<std::filesystem::path>& file);

} // namespace texelbench::app
