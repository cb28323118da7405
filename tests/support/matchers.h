#pragma once

#include "core/base/diagnostic.h"
#include "core/matrix/matrix.h"

#include <gmock/gmock.h>

#include <functional>
#include <ostream>

namespace texelbench {

void PrintTo(const Matrix& matrix, std::ostream* out);
void PrintTo(const Shape& shape, std::ostream* out);
void PrintTo(const Cell& cell, std::ostream* out);
void PrintTo(const Diagnostic& diagnostic, std::ostream* out);

namespace test {

/// Matches a diagnostic of this code whose message has this text, and, if one is given, on this line.
testing::Matcher<Diagnostic> says(Code code, const std::string& text, int line = -1);

/// The first diagnostic of the Error that `work` throws. The test fails if it throws none.
Diagnostic errorFrom(const std::function<void()>& work);

} // namespace test
} // namespace texelbench
