#include "core/cpu/vector_math.h"

#include <map>

#if defined(__x86_64__) && defined(__GLIBC__) && __GLIBC__ * 100 + __GLIBC_MINOR__ >= 235
#include <immintrin.h>

namespace texelbench::cpu {

// The C library's own vector functions (libmvec). Its headers offer them only with -ffast-math, which would change
// the results of everything else.
[[gnu::target("avx2")]] __m256 sinOfEight(__m256) asm("_ZGVdN8v_sinf");
[[gnu::target("avx2")]] __m256 cosOfEight(__m256) asm("_ZGVdN8v_cosf");
[[gnu::target("avx2")]] __m256 expOfEight(__m256) asm("_ZGVdN8v_expf");
[[gnu::target("avx2")]] __m256 logOfEight(__m256) asm("_ZGVdN8v_logf");
[[gnu::target("avx2")]] __m256 log2OfEight(__m256) asm("_ZGVdN8v_log2f");
[[gnu::target("avx2")]] __m256 tanhOfEight(__m256) asm("_ZGVdN8v_tanhf");

namespace {

[[gnu::target("avx2")]] __m256 sqrtOfEight(__m256 x) {
    return _mm256_sqrt_ps(x);
}

[[gnu::target("avx2")]] __m256 floorOfEight(__m256 x) {
    return _mm256_floor_ps(x);
}

template <auto function>
[[gnu::target("avx2")]] void eightAtOnce(float* out, const float* const* operands, Index count) {
    const float* in = operands[0];
    Index i = 0;
    for (; i + 8 <= count; i += 8)
        _mm256_storeu_ps(out + i, function(_mm256_loadu_ps(in + i)));
    if (i < count) {
        std::array<float, 8> rest{1, 1, 1, 1, 1, 1, 1, 1};
        std::copy(in + i, in + count, rest.begin());
        _mm256_storeu_ps(rest.data(), function(_mm256_loadu_ps(rest.data())));
        std::copy_n(rest.begin(), count - i, out + i);
    }
}

} // namespace

expr::CellLoop<float> vectorMathLoop(std::string_view function) {
    static const std::map<std::string_view, expr::CellLoop<float>> loops = {
        {"sin", eightAtOnce<sinOfEight>},   {"cos", eightAtOnce<cosOfEight>},    {"exp", eightAtOnce<expOfEight>},
        {"log", eightAtOnce<logOfEight>},   {"log2", eightAtOnce<log2OfEight>},  {"tanh", eightAtOnce<tanhOfEight>},
        {"sqrt", eightAtOnce<sqrtOfEight>}, {"floor", eightAtOnce<floorOfEight>}};
    const auto found = loops.find(function);
    return found != loops.end() && expr::hasWideVectors() ? found->second : nullptr;
}

} // namespace texelbench::cpu

#else

texelbench::expr::CellLoop<float> texelbench::cpu::vectorMathLoop(std::string_view /*function*/) {
    return nullptr;
}

#endif
