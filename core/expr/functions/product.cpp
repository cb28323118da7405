#include "core/expr/function.h"
#include "core/expr/parallel.h"
#include "core/expr/rounding.h"

#include <cblas.h>
#include <fmt/format.h>

#include <algorithm>

namespace texelbench::expr {
namespace {

/// One call to BLAS does a tile of this size, so that Stop is heard soon and the tile's partial sums can be watched.
constexpr Index tileSide = 1024;
constexpr Index tileDepth = 256;

Shape productShape(Call& call) {
    const Shape a = call.shape(0);
    const Shape b = call.shape(1);
    if (a.cols != b.rows)
        call.fail(Code::Shape, fmt::format("{} and {} cannot be multiplied. The columns of the first must equal the "
                                           "rows of the second.{}",
                                           call.described(0), call.described(1),
                                           a.cols == b.cols ? " Should the second be transposed with .T?" : ""));
    return {a.rows, b.cols};
}

/// Each cell of `partials`, if given, rises to the largest magnitude that the cell's sum has on its way.
Matrix multiplied(const Matrix& a, const Matrix& b, double* partials, const Cancellation& cancellation) {
    const Index width = b.cols();
    const Index terms = a.cols();
    Matrix result = Matrix::filled({a.rows(), width}, 0);
    double* cells = result.edit().data();
    for (Index top = 0; top < a.rows(); top += tileSide) {
        for (Index left = 0; left < width; left += tileSide) {
            const Index rows = std::min(tileSide, a.rows() - top);
            const Index cols = std::min(tileSide, width - left);
            for (Index k = 0; k < terms; k += tileDepth) {
                cancellation.throwIfStopped();
                cblas_dgemm(CblasRowMajor, CblasNoTrans, CblasNoTrans, rows, cols, std::min(tileDepth, terms - k), 1,
                            &a.row(top)[k], terms, &b.row(k)[left], width, 1, cells + top * width + left, width);
                for (Index row = top; partials != nullptr && row < top + rows; ++row) {
#pragma omp simd
                    for (Index i = row * width + left; i < row * width + left + cols; ++i)
                        partials[i] = std::max(partials[i], 2 * std::abs(cells[i])); // Twice: it may start at the end.
                }
            }
        }
    }
    return result;
}

Tracked runProduct(Call& call, Shape shape) {
    const Tracked a = call.operand(0);
    const Tracked b = call.operand(1);
    const Index terms = a.cells.cols();
    std::optional<Matrix> partials;
    double* watched = call.tracksErrors() && terms > termsInAnyOrder
                          ? partials.emplace(Matrix::filled(shape, 0)).edit().data()
                          : nullptr;
    Tracked result{multiplied(a.cells, b.cells, watched, call.cancellation())};
    if (call.tracksErrors())
        result.error = bilinearError(
            [&](const Matrix& x, const Matrix& y) { return multiplied(x, y, nullptr, call.cancellation()); }, a, b,
            result.cells, terms, partials, call.cancellation());
    return result;
}

} // namespace

Functions productFunctions() {
    return {{"@", "A, B", "", Function::Kind::Compute, Typing::Arithmetic, 2, productShape, runProduct}};
}

} // namespace texelbench::expr
