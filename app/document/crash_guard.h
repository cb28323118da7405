#pragma once

#include "app/document/file_lock.h"

#include <string_view>

namespace texelbench::app {

/// Remembers the kernels that were running when the program died. A marker named after the text exists for as long as
/// it runs, so one that outlives its process stays until that text runs to an end.
class CrashGuard {
public:
    explicit CrashGuard(std::filesystem::path folder) : folder_(std::move(folder)) {}
    ~CrashGuard() { endRun(); }

    bool crashedBefore(std::string_view text) const;
    void beginRun(std::string_view text);
    void endRun();

private:
    std::filesystem::path markerOf(std::string_view text) const;

    std::filesystem::path folder_;
    std::optional<FileLock> marker_;
};

} // namespace texelbench::app
