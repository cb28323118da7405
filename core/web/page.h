#pragma once

#include "core/base/cancellation.h"
#include "core/run/report.h"

namespace texelbench::web {

/// One HTML file that runs a kernel in WebGL 2. docs/web.md describes it.
struct Page {
    std::string html;
    Diagnostics warnings; ///< About what works in only some browsers.
    /// The files from outside the kernel's folder that went into it, links resolved, but for those that an option
    /// named. Write the page only if there are none, or if the user agrees.
    std::vector<std::filesystem::path> outsideFiles;
    std::vector<std::filesystem::path> sources; ///< Every file that it read.

    /// Whole or not at all, and never over `kernel` or one of its sources. Throws Error.
    void write(const std::filesystem::path& path, const std::filesystem::path& kernel) const;
};

/// `report` is of a run that has a result. Needs no GPU. Throws Error for what WebGL 2 cannot do.
Page makePage(const Report& report, const Cancellation& cancellation = {});

} // namespace texelbench::web
