#include "app/cli/command_line.h"

#include "app/cli/export_command.h"
#include "app/cli/grade_command.h"
#include "app/cli/listings.h"
#include "app/cli/run_command.h"
#include "core/base/text.h"
#include "core/course/job.h"

#include <CLI/CLI.hpp>
#include <fmt/format.h>

namespace texelbench::cli {
namespace {

const std::vector<std::string> commands{"run", "trace", "grade", "export", "samples", "exercises", "info"};

constexpr const char* examples = R"help(Examples:
  texelbench kernel.frag                                    open the window on a file
  texelbench run matmul-tiled --set N=512                   run a sample, check it and time it
  texelbench run matmul-tiled --in A=a.csv --in B=b.csv --out product.csv
  texelbench run kernel.frag --in "A=iota(2, 3)" --out -    print the result as CSV

Exit codes: 0 ok, 1 mismatch with the check, 2 bad input, 3 stopped before the end.)help";

void addRunOptions(CLI::App& command, RunArguments& run) {
    const auto repeatable = [&](const char* name, std::vector<std::string>& values, const char* form,
                                const char* help) {
        command.add_option(name, values, help)->type_name(form)->allow_extra_args(false)->take_all();
    };
    command.add_option("KERNEL", run.kernel, "A kernel file, or the name of a sample")
        ->required()
        ->type_name("")
        ->multi_option_policy(CLI::MultiOptionPolicy::Throw);
    repeatable("--in", run.inputs, "NAME=FILE|EXPR", "Give an input its matrix");
    repeatable("--set", run.params, "NAME=VALUE", "Set a param, a uniform or a #define");
    repeatable("--as", run.formats, "NAME=FORMAT", "Set the format of an input, a pass or 'output'");
    command.add_option("--shape", run.shape, "The result's rows and columns")->type_name("R,C");
    command.add_option("--expect", run.expect, "The right answer, in place of the check")->type_name("FILE|EXPR");
    command.add_option("--seed", run.seed, "For the random generators (default 0)")->type_name("N");
    command.add_option("--stage", run.stage, "Run a fragment kernel as a compute shader")
        ->type_name("fragment|compute");
    command.add_option("--device", run.device, "As numbered by 'texelbench info'")->type_name("N");
    command.add_option("--timeout", run.timeout, "Stop after this long")->type_name("SECONDS");
    command.add_flag("--round-trips", run.roundTrips, "Read back and upload between passes, to see what that costs");
    command.add_option("--out", run.out, "Write the result as .csv, .npy or .png; - prints CSV")->type_name("FILE|-");
    command.add_option("--matrix", run.matrix, "What --out writes: an input, a pass, expected or error")
        ->type_name("NAME");
    command.add_flag("--decimal-comma", run.decimalComma, "Write CSV as 1,5;2,5");
    command.add_flag("--json", run.json, "Print the report as one JSON object");
}

void addExportOptions(CLI::App& command, RunArguments& run, bool& outsideFiles) {
    addRunOptions(command, run);
    for (const char* option : {"--matrix", "--decimal-comma", "--round-trips"})
        command.remove_option(command.get_option(option));
    command.get_option("--out")->description("The page")->type_name("FILE.html")->required();
    command.add_flag("--embed-outside-files", outsideFiles, "Let the page hold files from outside the kernel's folder");
}

void addGradeOptions(CLI::App& command, GradeArguments& grading) {
    command.add_option("EXERCISE", grading.exercise, "A kernel with a check: a file, a sample or a built-in exercise")
        ->required()
        ->type_name("")
        ->multi_option_policy(CLI::MultiOptionPolicy::Throw);
    command.add_option("FILE", grading.files, "Submissions, or folders of them")->required()->type_name("")->take_all();
    command.add_option("--seed", grading.seed, "Mark on inputs that the students have not seen")->type_name("N");
    command.add_option("--out", grading.out, "Write the marks sheet here, and not to standard output")
        ->type_name("FILE");
    command.add_option("--timeout", grading.timeout, "For each submission (default 20)")->type_name("SECONDS");
    command.add_option("--memory", grading.memory, "For each submission (default 2048)")->type_name("MIB");
    command.add_option("--jobs", grading.jobs, "Submissions at a time (default: one for each core)")->type_name("N");
    command.add_option("--device", grading.device, "As numbered by 'texelbench info'")->type_name("N");
}

void addTraceOptions(CLI::App& command, RunArguments& run) {
    addRunOptions(command, run);
    command.get_option("--matrix")->description("The pass to trace, in place of the result");
    command.add_option("--cell", run.cell, "Its row and column, counted from 0")->type_name("R,C")->required();
    command.add_flag("--float64", run.float64, "Compute every float as a double");
}

Error usageError(const CLI::App& program, const CLI::ParseError& error, const std::vector<std::string>& arguments) {
    if (program.get_subcommands().empty())
        return {Code::Option,
                fmt::format("{} is not a command.{} Use {}, or see 'texelbench --help'.", inQuotes(arguments[0]),
                            didYouMean(arguments[0], commands), listed(commands, "or"))};
    const CLI::App& command = *program.get_subcommands().front();
    std::vector<std::string> options;
    for (const CLI::Option* option : command.get_options())
        options.push_back(option->get_name());
    const std::vector<std::string> unknown = command.remaining();
    return {Code::Option, fmt::format("{}.{} See 'texelbench {} --help'.", error.what(),
                                      unknown.empty() ? "" : didYouMean(unknown[0], options), command.get_name())};
}

} // namespace

bool isCommand(const std::vector<std::string>& arguments) {
    if (arguments.size() != 1)
        return !arguments.empty();
    const std::string& only = arguments[0];
    std::error_code ignored;
    const bool misspelt = !didYouMean(only, commands).empty() && !std::filesystem::exists(only, ignored);
    return only.starts_with('-') || std::ranges::count(commands, only) > 0 || misspelt;
}

int runCommand(const std::vector<std::string>& arguments) {
    if (arguments.front() == course::jobArgument) {
        course::serveJob(std::cin, std::cout);
        return 0;
    }
    CLI::App program(
        "A workbench for GPU compute in fragment shaders. With no command, or only a file, it opens the window.",
        "texelbench");
    program.footer(examples);
    program.set_version_flag("--version", "texelbench " TEXELBENCH_VERSION);
    program.require_subcommand(1);
    program.option_defaults()->take_last();
    program.get_formatter()->column_width(34);

    RunArguments run;
    CLI::App* runs = program.add_subcommand("run", "Run a kernel, check it against the CPU and time it");
    addRunOptions(*runs, run);
    CLI::App* traces = program.add_subcommand("trace", "Show what one cell read, and each value that it computed");
    addTraceOptions(*traces, run);
    GradeArguments grading;
    CLI::App* grades = program.add_subcommand("grade", "Mark submissions for an exercise");
    addGradeOptions(*grades, grading);
    bool outsideFiles = false;
    CLI::App* exports = program.add_subcommand("export", "Write a web page that runs a kernel in WebGL 2");
    addExportOptions(*exports, run, outsideFiles);
    CLI::App* exercises = program.add_subcommand("exercises", "List the built-in course's exercises");
    CLI::App* samples = program.add_subcommand("samples", "List the samples");
    program.add_subcommand("info", "List the devices, with their limits and extensions");

    try {
        program.parse(std::vector(arguments.rbegin(), arguments.rend()));
    } catch (const CLI::Success& help) {
        return program.exit(help);
    } catch (const CLI::ParseError& error) {
        return reportFailure(usageError(program, error, arguments), std::ranges::count(arguments, "--json") > 0);
    }
    if (grades->parsed())
        return grade(grading);
    if (exports->parsed())
        return exportPage(run, outsideFiles);
    if (exercises->parsed())
        return listExercises();
    return runs->parsed() || traces->parsed() ? runKernel(run) : samples->parsed() ? listSamples() : listDevices();
}

} // namespace texelbench::cli
