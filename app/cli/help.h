#pragma once

#include "app/cli/command.h"

/// What the program says of itself.
namespace texelbench::cli {

void describeProgram(CLI::App& program);
void describeCommand(CLI::App& parser, const Command& command);
/// The same in roff, for a program that has all its commands.
std::string manPage(const CLI::App& program);

} // namespace texelbench::cli
