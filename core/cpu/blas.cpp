#include "core/cpu/blas.h"

#include "core/expr/parallel.h"

#include <cblas.h>

#include <cstdlib>
#include <string_view>

namespace texelbench::cpu {

// Only a build of OpenBLAS with code for several CPUs has these.
[[gnu::weak]] void forgetBlasCore() asm("gotoblas_dynamic_quit");
[[gnu::weak]] void chooseBlasCore() asm("gotoblas_dynamic_init");

bool blasMistakesThisCpu() {
    return expr::hasWideVectors() && std::string_view(openblas_get_corename()) == "Prescott";
}

void correctBlasCore() {
#if defined(__x86_64__)
    constexpr const char* variable = "OPENBLAS_CORETYPE";
    __builtin_cpu_init();
    if (!blasMistakesThisCpu() || std::getenv(variable) != nullptr || forgetBlasCore == nullptr ||
        chooseBlasCore == nullptr)
        return;
    setenv(variable, __builtin_cpu_supports("avx512vl") ? "SkylakeX" : "Haswell", 0);
    forgetBlasCore();
    chooseBlasCore();
    unsetenv(variable);
#endif
}

namespace {

[[gnu::constructor]] void correctBlasCoreBeforeMain() {
    correctBlasCore();
}

} // namespace
} // namespace texelbench::cpu
