#include "app/cli/trace_command.h"

#include "core/report/sentences.h"
#include "core/report/text.h"
#include "core/report/trace_report.h"
#include "core/trace/subject.h"

#include <cstdio>

namespace texelbench::cli {

trace::Trace traceCell(const Report& report, const RunArguments& arguments, const Cancellation& cancellation) {
    const std::optional<double>& timeout = report.request.timeoutSeconds;
    const std::string matrix = arguments.matrix.value_or("output");
    return report.traceable->trace(matrix == "output" ? "result" : matrix, arguments.tracedCell(),
                                   {.float64 = arguments.float64,
                                    .findLostDigits = !arguments.float64,
                                    .cancellation = timeout ? cancellation.withTimeout(*timeout) : cancellation});
}

int printTrace(const Report& report, const trace::Trace& trace, const RunArguments& arguments) {
    if (arguments.json) {
        std::fputs(traceJson(report, trace).c_str(), stdout);
        return static_cast<int>(report.status);
    }
    std::fputs(diagnosticsText(report.diagnostics, arguments.kernel).c_str(), stderr);
    std::string text = traceText(trace, *report.traceable->find(trace.matrix)->layout.format);
    if (report.status == Status::Mismatch)
        text += '\n' + verdictSentence(report) + '\n';
    std::fputs(text.c_str(), arguments.out == "-" ? stderr : stdout);
    return static_cast<int>(report.status);
}

} // namespace texelbench::cli
