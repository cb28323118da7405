#pragma once

#include <filesystem>

namespace texelbench::test {

/// The project's root, for tests that read its docs.
std::filesystem::path sourceFolder();
/// The built program, which lies beside the tests.
std::filesystem::path programPath();

} // namespace texelbench::test
