#include "app/cli/session.h"

#include "app/cli/terminal.h"
#include "app/cli/watchdog.h"
#include "core/base/current_error.h"

#include <fmt/format.h>

namespace texelbench::cli {

Session::Session(const RunArguments& arguments)
    : cancellation_(cancelledBySignals()), json_(arguments.json), context_(arguments.deviceIndex()) {}

Report Session::run(const Request& request, const Sequel& sequel) {
    Report report = [&] {
        const Watchdog watchdog(cancellation_, request.timeoutSeconds, json_);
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
