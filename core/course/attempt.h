#pragma once

#include "core/course/task.h"
#include "core/plan/request.h"

namespace texelbench::course {

/// A submission's shaders and passes under the exercise's inputs, output and check.
struct Attempt {
    /// Its source has the submission's lines in their places, and the exercise's header below them.
    Request request;
    std::vector<int> ownLines; ///< For each line of the source, the submission's, or 0.

    int ownLine(int line) const { return line >= 1 && line <= std::ssize(ownLines) ? ownLines[line - 1] : 0; }
};

/// Throws Error, on the submission's lines, for what it may not do.
Attempt attemptAt(const Exercise& exercise, const Task& task, const KernelText& submission);

} // namespace texelbench::course
