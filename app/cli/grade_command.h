#pragma once

#include <optional>
#include <string>
#include <vector>

/// The commands `grade` and `exercises`. Both return the exit code.
namespace texelbench::cli {

/// The options of `grade`, as they were typed.
struct GradeArguments {
    std::string exercise;
    std::vector<std::string> files;
    std::optional<std::string> seed, out, timeout, memory, jobs, device;
};

int grade(const GradeArguments& arguments);
int listExercises();

} // namespace texelbench::cli
