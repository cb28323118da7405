#pragma once

namespace texelbench::cpu {

/// OpenBLAS falls back on code for the Pentium 4, several times slower, when a CPU is newer than it is.
bool blasMistakesThisCpu();

/// Makes OpenBLAS choose its code again, by the CPU's instructions. No other thread may be running.
void correctBlasCore();

} // namespace texelbench::cpu
