#include "app/cli/session.h"

#include "app/cli/terminal.h"
#include "core/base/current_error.h"

#include <fmt/format.h>

namespace texelbench::cli {

Session::Session(std::optional<int> device) : cancellation_(cancelledBySignals()), context_(device) {}

Report Session::run(const Request& request, const Sequel& sequel) {
    Report report = [&] {
        ProgressLine progress;
        return *runner_.run(request, cancellation_,
                            {[&](double done) { progress.show(fmt::format("Running: {:.0f}%", 100 * done)); },
                             [&](const ReportPtr&) { progress.show("Timing the CPU"); }});
    }();
    try {
        if (report.result) {
            cancellation_.throwIfStopped(); // The Runner keeps a result when only the CPU's timing is interrupted.
            sequel(report, cancellation_);
        }
    } catch (const std::exception&) {
        report.fail(currentError());
    }
    return report;
}

} // namespace texelbench::cli
