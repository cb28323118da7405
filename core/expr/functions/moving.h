#pragma once

#include "core/expr/function.h"
#include "core/expr/parallel.h"

namespace texelbench::expr {

/// Moves the operands' cells with Function::move, and their errors in the same way.
Tracked runMove(Call& call, Shape shape);

/// The matrix whose cell (r, c) is `from(rowOf(r), colOf(c))`, or zero where either is negative.
template <class RowOf, class ColOf>
Matrix gathered(const Matrix& from, Shape shape, const Cancellation& cancellation, RowOf rowOf, ColOf colOf) {
    Matrix result = Matrix::uninitialised(shape);
    double* cells = result.edit().data();
    inParallel(shape.cells(), 1, cancellation, [&](Index i, Index end) {
        for (Cell at = shape.cellAt(i); i < end; at = {at.row + 1, 0}) {
            const Index row = rowOf(at.row);
            for (; at.col < shape.cols && i < end; ++at.col, ++i) {
                const Index col = colOf(at.col);
                cells[i] = row < 0 || col < 0 ? 0 : from(row, col);
            }
        }
    });
    return result;
}

/// What a read past the edge of a matrix gets. Valid means that no such read is made.
enum class Edge { Zero, Clamp, Wrap, Reflect, Valid };

/// The mode that an argument names. It is Zero if that is left out.
Edge edgeOf(Call& call, std::size_t i, bool validAllowed);
/// Where a read at `position` lands in an axis of this length, or -1 for a zero.
Index throughEdge(Index position, Index length, Edge edge);
/// `from` with its first cell at `corner` of a matrix of this shape.
Matrix padded(const Matrix& from, Shape shape, Cell corner, Edge edge, const Cancellation& cancellation);

} // namespace texelbench::expr
