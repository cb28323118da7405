#pragma once

#include "core/base/cancellation.h"
#include "core/matrix/matrix.h"

#include <functional>

namespace texelbench::expr {

using RangeWork = std::function<void(Index begin, Index end)>;

/// Does items [0, count) in pieces, on several threads if there is much to do, and polls between the pieces.
/// `cost` is about how many cells one item touches.
void inParallel(Index count, Index cost, const Cancellation& cancellation, const RangeWork& work);

/// Ends this thread's idle OpenMP workers, which would otherwise spin on cores that the software renderer needs.
void dismissThreads();

/// The matrix whose cell number i is `cellAt(i)`.
template <class CellAt>
Matrix tabulate(Shape shape, const Cancellation& cancellation, CellAt cellAt) {
    Matrix matrix = Matrix::uninitialised(shape);
    double* cells = matrix.edit().data();
    inParallel(shape.cells(), 1, cancellation, [&](Index begin, Index end) {
        for (Index i = begin; i < end; ++i)
            cells[i] = cellAt(i);
    });
    return matrix;
}

#if defined(__x86_64__)
inline bool hasWideVectors() {
    return __builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma");
}

template <class Work>
[[gnu::target("avx2,fma"), gnu::flatten]] void compiledForWideVectors(const Work& work) {
    work();
}
#else
inline bool hasWideVectors() {
    return false;
}

template <class Work>
void compiledForWideVectors(const Work& work) {
    work();
}
#endif

/// Runs a copy of `work` that is compiled for AVX2, if this CPU has it.
template <class Work>
void withWideVectors(const Work& work) {
    if (hasWideVectors())
        compiledForWideVectors(work);
    else
        work();
}

} // namespace texelbench::expr
