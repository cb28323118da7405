#include "app/cli/help.h"

#include <fmt/format.h>

namespace texelbench::cli {
namespace {

constexpr const char* exitCodes = "Exit codes: 0 ok, 1 mismatch with the check, 2 bad input, 3 stopped before the end.";

std::string examplesText(const std::vector<Example>& examples) {
    std::string text = "Examples:";
    for (const Example& example : examples)
        text += fmt::format("\n  # {}\n  texelbench {}", example.purpose, example.arguments);
    return text;
}

} // namespace

void describeProgram(CLI::App& program) {
    program.description("A workbench for GPU compute in fragment shaders.\n"
                        "With no command, or only a file, it opens the window. The commands need no display.\n");
    program.set_version_flag("--version", "texelbench " TEXELBENCH_VERSION, "Print the version");
    program.set_help_flag("-h,--help", "Print this help");
    program.get_formatter()->column_width(30);
    program.get_formatter()->label("SUBCOMMAND", "COMMAND");
    program.get_formatter()->label("REQUIRED", "(required)");
    const std::vector<Example> examples{{"Open the window on a file", "kernel.frag"},
                                        commands().front().examples.front(),
                                        {"See a command's options and examples", "run --help"}};
    program.footer(fmt::format("{}\n\n{}", examplesText(examples), exitCodes));
}

void describeCommand(CLI::App& parser, const Command& command) {
    parser.description(command.summary);
    parser.group("Commands");
    parser.footer(examplesText(command.examples));
}

} // namespace texelbench::cli
