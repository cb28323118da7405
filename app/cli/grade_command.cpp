#include "app/cli/grade_command.h"

#include "app/cli/option_values.h"
#include "app/cli/run_command.h"
#include "core/base/files.h"
#include "core/course/course.h"
#include "core/course/pile.h"
#include "core/course/submission.h"
#include "core/report/text.h"

#include <fmt/format.h>

#include <unistd.h>

namespace texelbench::cli {
namespace {

course::Exercise exerciseNamed(const std::string& name) {
    std::error_code ignored;
    if (!std::filesystem::is_regular_file(name, ignored)) {
        const course::Course builtIn = course::Course::builtIn();
        if (const course::Unit* unit = builtIn.find(name))
            return unit->exercise;
    }
    try {
        const Request request = RunArguments{name}.request();
        return course::Exercise::parse({request.source, request.folder});
    } catch (const Error& error) {
        if (error.first().code != Code::File || std::filesystem::path(name).has_extension())
            throw;
        throw Error(Code::File, fmt::format("{} 'texelbench exercises' lists the built-in exercises.", error.what()));
    }
}

course::MarkingOptions markingOptions(const GradeArguments& arguments) {
    course::MarkingOptions options{.device = RunArguments{.device = arguments.device}.deviceIndex()};
    if (arguments.seed)
        options.seed = seedIn(*arguments.seed);
    if (arguments.timeout)
        options.limits.seconds = timeoutIn(*arguments.timeout);
    if (arguments.memory)
        options.limits.memoryBytes = std::int64_t{numberIn<int>("--memory", *arguments.memory, 1, "a number of MiB")}
                                     << 20;
    if (arguments.jobs)
        options.processes = numberIn<int>("--jobs", *arguments.jobs, 1, "a whole number above 0");
    return options;
}

/// Found out now rather than after the marking. The sheet must not replace a kernel either.
void requirePlaceForSheet(const std::filesystem::path& out) {
    std::error_code ignored;
    if (course::hasKernelExtension(out) || is_directory(out, ignored) ||
        !is_directory(absolute(out, ignored).parent_path(), ignored))
        throw Error(Code::Option,
                    fmt::format("--out: the sheet cannot be written to '{}'. Name a .csv file in a folder "
                                "that exists.",
                                out.string()));
}

} // namespace

int grade(const GradeArguments& arguments) try {
    const Cancellation& cancellation = cancelledBySignals();
    const bool toFile = arguments.out && arguments.out != "-";
    if (toFile)
        requirePlaceForSheet(*arguments.out);
    const course::MarkingOptions options = markingOptions(arguments);
    const course::Exercise exercise = exerciseNamed(arguments.exercise);
    const auto files = course::findSubmissions({arguments.files.begin(), arguments.files.end()}, arguments.exercise);

    const bool terminal = isatty(STDERR_FILENO) != 0;
    const course::Sheet sheet = markPile(exercise, files, options, cancellation, [&](size_t done, const auto&) {
        if (terminal)
            fmt::print(stderr, "Marked {} of {}\r", done, files.size());
    });
    if (toFile)
        writeFileAtomically(*arguments.out, sheet.csv());
    else if (std::fputs(sheet.csv().c_str(), stdout) < 0 || std::fflush(stdout) != 0)
        throw Error(Code::File, "Cannot write to standard output. Give --out a file.");
    fmt::print(stderr, "{}\n", sheet.summary());
    return 0;
} catch (const Error& error) {
    const std::string name = error.first().line > 0 ? arguments.exercise : "texelbench";
    std::fputs(diagnosticsText(error.diagnostics(), name).c_str(), stderr);
    return static_cast<int>(course::Mark::of(error).status);
}

int listExercises() {
    const course::Course builtIn = course::Course::builtIn();
    for (const course::Unit& unit : builtIn.units)
        fmt::print("{:20}  {}\n", unit.name, unit.title());
    return 0;
}

} // namespace texelbench::cli
