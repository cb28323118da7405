#pragma once

#include "tests/support/scratch_folder.h"

#include <iosfwd>

namespace texelbench::test {

struct Finished {
    int code = 0; ///< As a shell gives it: 128 and the signal for a program that was killed.
    std::string out, err;
};

void PrintTo(const Finished& finished, std::ostream* out);

/// Runs a script with Bash in the folder, with the built `texelbench` first on the PATH and with no display.
/// Throws if it hangs.
Finished runShell(const ScratchFolder& folder, const std::string& script);

} // namespace texelbench::test
