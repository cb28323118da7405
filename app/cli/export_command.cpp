#include "app/cli/export_command.h"

#include "app/cli/run_command.h"
#include "core/base/text.h"
#include "core/gl/headless_context.h"
#include "core/report/json.h"
#include "core/report/sentences.h"
#include "core/report/text.h"
#include "core/run/runner.h"
#include "core/web/page.h"

#include <fmt/format.h>

#include <algorithm>

namespace texelbench::cli {
namespace {

void writePage(Report& report, const RunArguments& arguments, bool embedOutsideFiles,
               const Cancellation& cancellation) {
    const web::Page page = web::makePage(report, cancellation);
    if (!page.outsideFiles.empty() && !embedOutsideFiles)
        throw Error(
            Code::File,
            fmt::format("The page would hold data from outside the kernel's folder: {}. If all who get the page "
                        "may read that, add --embed-outside-files.",
                        listed({page.outsideFiles.begin(), page.outsideFiles.end()})));
    page.write(*arguments.out, arguments.kernel);
    std::ranges::copy(page.warnings, std::back_inserter(report.diagnostics));
}

} // namespace

int exportPage(const RunArguments& arguments, bool embedOutsideFiles) {
    const Cancellation& cancellation = cancelledBySignals();
    Report report;
    try {
        if (arguments.out == "-")
            throw Error(Code::Option, "A page goes to a file. Write --out page.html.");
        Request request = arguments.request();
        request.timeCpu = false;
        const gl::HeadlessContext context(arguments.deviceIndex());
        report = *Runner().run(request, cancellation);
        if (report.result)
            writePage(report, arguments, embedOutsideFiles, cancellation);
    } catch (const Error& error) {
        report.fail(error);
    }
    if (arguments.json) {
        std::fputs(reportJson(report).c_str(), stdout);
    } else {
        std::fputs(diagnosticsText(report.diagnostics, arguments.kernel).c_str(), stderr);
        if (report.result)
            fmt::print("{}\nWrote {}.\n", verdictSentence(report), *arguments.out);
    }
    return static_cast<int>(report.status);
}

} // namespace texelbench::cli
