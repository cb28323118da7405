#include "tests/support/source_folder.h"

namespace texelbench::test {

std::filesystem::path sourceFolder() {
    return TEXELBENCH_SOURCE_DIR;
}

std::filesystem::path programPath() {
    return std::filesystem::read_symlink("/proc/self/exe").parent_path() / "texelbench";
}

} // namespace texelbench::test
