#include "core/run/report.h"

#include <algorithm>
#include <cmath>
#include <limits>

namespace texelbench {

std::string_view nameOf(Status status) {
    constexpr std::array names{"ok", "mismatch", "error", "stopped"};
    return names.at(static_cast<size_t>(status));
}

ValueRange ValueRange::of(const Matrix& matrix) {
    constexpr double infinity = std::numeric_limits<double>::infinity();
    ValueRange range{infinity, -infinity};
    for (const double value : matrix.cells()) {
        if (std::isfinite(value)) {
            range.lowest = std::min(range.lowest, value);
            range.highest = std::max(range.highest, value);
        } else {
            ++(std::isnan(value) ? range.nans : range.infinities);
        }
    }
    if (range.lowest > range.highest)
        range.lowest = range.highest = 0;
    return range;
}

void Report::fail(const Error& error) {
    const Code code = error.first().code;
    const bool stopped =
        code == Code::LoopLimit || code == Code::Timeout || code == Code::Interrupted || code == Code::DeviceLost;
    status = stopped ? Status::Stopped : Status::Error;
    diagnostics.insert(diagnostics.begin(), error.diagnostics().begin(), error.diagnostics().end());
    std::ranges::stable_sort(diagnostics, {}, &Diagnostic::severity);
    result.reset();
    verdict.reset();
    surfaces.clear();
    traceable.reset();
    cpuPending = false;
}

const Surface* Report::surface(std::string_view name) const {
    const auto found = std::ranges::find(surfaces, name, &Surface::name);
    return found == surfaces.end() ? nullptr : &*found;
}

const Surface* Report::surface(Surface::Role role) const {
    const auto found = std::ranges::find(surfaces, role, &Surface::role);
    return found == surfaces.end() ? nullptr : &*found;
}

} // namespace texelbench
