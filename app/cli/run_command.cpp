#include "app/cli/run_command.h"

#include "app/cli/trace_command.h"
#include "core/base/text.h"
#include "core/gl/headless_context.h"
#include "core/matrix/matrix_file.h"
#include "core/report/json.h"
#include "core/report/sentences.h"
#include "core/report/text.h"
#include "core/run/runner.h"

#include <fmt/format.h>

#include <algorithm>
#include <csignal>
#include <cstdio>

namespace texelbench::cli {
namespace {

void printCsv(const Matrix& matrix, const WriteOptions& options) {
    const auto failIf = [](bool failed) {
        if (failed)
            throw Error(Code::File,
                        fmt::format("Cannot write to standard output: {}.", std::generic_category().message(errno)));
    };
    writeCsv(matrix, options, [&](std::string_view bytes) {
        failIf(std::fwrite(bytes.data(), 1, bytes.size(), stdout) != bytes.size());
    });
    failIf(std::fflush(stdout) != 0);
}

const Surface& surfaceNamed(const Report& report, const std::string& name) {
    if (const Surface* surface = report.surface(name == "output" ? "result" : name))
        return *surface;
    std::vector<std::string> names;
    names.reserve(report.surfaces.size());
    for (const Surface& surface : report.surfaces)
        names.push_back(surface.name);
    throw Error(Code::Option,
                fmt::format("--matrix: this run has no matrix called {}. It has {}.", inQuotes(name), listed(names)));
}

Diagnostics writeOut(const Report& report, const RunArguments& arguments, const Cancellation& cancellation) {
    const Surface* surface = arguments.matrix ? &surfaceNamed(report, *arguments.matrix) : nullptr;
    const Matrix& values = surface ? surface->values : report.result->values;
    const Format& format = *(surface ? surface->layout() : report.result->layout).format;
    const bool float64 = surface && (surface->role == Surface::Role::Expected || surface->role == Surface::Role::Error);
    const bool colour =
        format.name == "rgba8" || (surface ? surface->show : report.result->show) == kernel::Show::As::Colour;
    const WriteOptions options{float64 ? writeFloat64 : format.writeNumber, arguments.decimalComma ? ';' : ',',
                               arguments.decimalComma, cancellation,
                               colour && format.cellsPerTexel > 2 ? format.cellsPerTexel : 1};
    if (arguments.out != "-")
        return writeMatrixFile(*arguments.out, values, options);
    printCsv(values, options);
    return {};
}

int print(const Report& report, const RunArguments& arguments) {
    if (arguments.json) {
        std::fputs(reportJson(report).c_str(), stdout);
        return static_cast<int>(report.status);
    }
    std::fputs(diagnosticsText(report.diagnostics, arguments.kernel).c_str(), stderr);
    if (report.result && arguments.out != "-")
        std::fputs(summaryText(report).c_str(), stdout);
    else if (report.status == Status::Mismatch)
        std::fputs((verdictSentence(report) + '\n').c_str(), stderr);
    return static_cast<int>(report.status);
}

} // namespace

const Cancellation& cancelledBySignals() {
    static const Cancellation cancellation;
    for (const int signal : {SIGINT, SIGTERM})
        std::signal(signal, [](int received) {
            cancellation.cancel();
            std::signal(received, SIG_DFL);
        });
    return cancellation;
}

int runKernel(const RunArguments& arguments) {
    const Cancellation& cancellation = cancelledBySignals();
    Report report;
    std::optional<trace::Trace> trace;
    try {
        const Request request = arguments.request();
        const gl::HeadlessContext context(arguments.deviceIndex());
        report = *Runner().run(request, cancellation);
        if (report.result)
            cancellation.throwIfStopped(); // The Runner keeps a result when only the CPU's timing is interrupted.
        if (report.result && arguments.cell)
            trace = traceCell(report, arguments, cancellation);
        if (report.result && arguments.out)
            std::ranges::move(writeOut(report, arguments, cancellation), std::back_inserter(report.diagnostics));
    } catch (const Error& error) {
        report.fail(error);
    }
    return trace && report.result ? printTrace(report, *trace, arguments) : print(report, arguments);
}

int reportFailure(const Error& error, bool json) {
    return print(*failedReport({}, error), {.kernel = "texelbench", .json = json});
}

} // namespace texelbench::cli
