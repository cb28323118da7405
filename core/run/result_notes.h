#pragma once

#include "core/run/report.h"
#include "core/run/unwritten.h"

/// What deserves a word in a result, whether or not there is a check.
namespace texelbench {

/// Counts and locates NaN and infinity. It is only a note where the check expects them.
std::optional<Diagnostic> noteNotFinite(const Result& result, const Unwritten& unwritten,
                                        const std::optional<Verdict>& verdict);

/// Suggests `as f32` when three of a vec4's channels carry nothing.
std::optional<Diagnostic> noteEmptyChannels(const Result& result);

/// Warns when the right answer lies outside the range of the result's format.
std::optional<Diagnostic> noteAnswerOutOfRange(const Result& result, const Verdict& verdict);

} // namespace texelbench
