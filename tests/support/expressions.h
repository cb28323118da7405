#pragma once

#include "core/expr/evaluate.h"

namespace texelbench::test {

/// A scope that is filled as a kernel's header would fill it.
struct Workspace {
    expr::Scope scope;
    expr::Context context;

    /// Its cells are rounded to float32, as the GPU would get them.
    const Matrix& input(const std::string& name, const std::string& text);
    void param(const std::string& name, const std::string& text);
    void let(const std::string& name, const std::string& text, int line = 0);

    Matrix cells(const std::string& text);
    Shape shape(const std::string& text);
    expr::Reference reference(const std::string& text);
    /// The test fails if evaluating throws no Error.
    Diagnostic error(const std::string& text);
};

/// How many cells are further from the reference than it allows.
Index wrongCells(const Matrix& actual, const expr::Reference& reference);

} // namespace texelbench::test
