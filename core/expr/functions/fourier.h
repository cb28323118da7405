#pragma once

#include "core/matrix/matrix.h"

#include <cmath>
#include <numbers>

/// The radix-2 FFT, on pairs of a real and an imaginary part. The CPU baselines run it in float32.
namespace texelbench::expr {

/// Fills 2 * points numbers: for each stage, from pair number `half`, its `half` roots of unity.
template <class T>
void fillTwiddles(T* twiddles, Index points, bool inverse) {
    for (Index half = 1; half < points; half *= 2) {
        for (Index k = 0; k < half; ++k) {
            const double angle = std::numbers::pi * static_cast<double>(k) / static_cast<double>(half);
            twiddles[2 * (half + k)] = static_cast<T>(2 * k == half ? 0 : std::cos(angle));
            twiddles[2 * (half + k) + 1] = static_cast<T>(inverse ? std::sin(angle) : -std::sin(angle));
        }
    }
}

/// `afterStage` is called log2(points) times.
template <class T, class AfterStage>
void transformRow(const T* in, T* out, Index points, const T* twiddles, bool inverse, AfterStage afterStage) {
    const T scale = inverse ? 1 / static_cast<T>(points) : 1;
    for (Index i = 0, reversed = 0; i < points; ++i) {
        out[2 * reversed] = scale * in[2 * i];
        out[2 * reversed + 1] = scale * in[2 * i + 1];
        Index bit = points / 2;
        for (; (reversed & bit) != 0; bit /= 2)
            reversed ^= bit;
        reversed |= bit;
    }
    for (Index half = 1; half < points; half *= 2) {
        const T* root = twiddles + 2 * half;
        for (T* even = out; even < out + 2 * points; even += 4 * half) {
            T* odd = even + 2 * half;
#pragma omp simd
            for (Index k = 0; k < half; ++k) {
                const T real = odd[2 * k] * root[2 * k] - odd[2 * k + 1] * root[2 * k + 1];
                const T imaginary = odd[2 * k] * root[2 * k + 1] + odd[2 * k + 1] * root[2 * k];
                odd[2 * k] = even[2 * k] - real;
                odd[2 * k + 1] = even[2 * k + 1] - imaginary;
                even[2 * k] += real;
                even[2 * k + 1] += imaginary;
            }
        }
        afterStage();
    }
}

} // namespace texelbench::expr
