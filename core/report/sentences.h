#pragma once

#include "core/run/report.h"

/// A Report's answers in words, the same in the window and on the command line.
namespace texelbench {

/// "0.42 ms", "31 ms", "4.1 s".
std::string durationText(double ms);
/// How a CPU time was got, with its caveats.
std::string methodText(const cpu::Timing& timing);
/// Is it right? For a failed run, its first error.
std::string verdictSentence(const Report& report);
/// Was it worth it? The kernel-only and the end-to-end speed-ups, or why there are none.
std::string speedSentence(const Report& report);
/// The same in a few words, for a status bar. Empty without CPU timings.
std::string briefSpeedSentence(const Report& report);

} // namespace texelbench
