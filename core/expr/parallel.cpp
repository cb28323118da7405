#include "core/expr/parallel.h"

#include <omp.h>

#include <algorithm>
#include <atomic>
#include <exception>

namespace texelbench::expr {

void inParallel(Index count, Index cost, const Cancellation& cancellation, const RangeWork& work) {
    constexpr Index cellsInPiece = Index{1} << 16;
    constexpr Index piecesWorthThreads = 8;
    const Index itemsInPiece = std::max<Index>(1, cellsInPiece / std::max<Index>(1, cost));
    const Index pieces = (count + itemsInPiece - 1) / itemsInPiece;
    const auto doPiece = [&](Index piece) {
        cancellation.throwIfStopped();
        work(piece * itemsInPiece, std::min(count, (piece + 1) * itemsInPiece));
    };
    if (pieces < piecesWorthThreads) {
        for (Index piece = 0; piece < pieces; ++piece)
            doPiece(piece);
        return;
    }
    // An exception must not leave an OpenMP region.
    std::atomic<bool> failed = false;
    std::exception_ptr failure;
#pragma omp parallel for schedule(dynamic)
    for (Index piece = 0; piece < pieces; ++piece) {
        try {
            if (!failed)
                doPiece(piece);
        } catch (...) {
            if (!failed.exchange(true))
                failure = std::current_exception();
        }
    }
    if (failure)
        std::rethrow_exception(failure);
}

void dismissThreads() {
    omp_pause_resource_all(omp_pause_soft);
}

} // namespace texelbench::expr
