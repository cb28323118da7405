#include "core/cpu/array.h"
#include "core/cpu/blas.h"
#include "core/cpu/native.h"

#include <cblas.h>
#include <fmt/format.h>

namespace texelbench::cpu {
namespace {

void plainProduct(const Floats& a, const Floats& b, const Floats& result, Meter& meter) {
    const Index terms = a.shape().cols;
    const Index width = b.shape().cols;
    meter.time(result.size(), terms, [&](Index cell, Index end) {
        for (Cell at = result.shape().cellAt(cell); cell < end; at = {at.row + 1, 0}) {
            for (; at.col < width && cell < end; ++at.col, ++cell) {
                const float* row = a.data() + at.row * terms;
                const float* column = b.data() + at.col;
                float sum = 0;
                for (Index k = 0; k < terms; ++k)
                    sum += row[k] * column[k * width];
                result.data()[cell] = sum;
            }
        }
    });
}

std::string blasMethod(bool threaded) {
    const int threads = threaded ? openblas_get_num_threads() : 1;
    return fmt::format("OpenBLAS{}{}", threads > 1 ? fmt::format(" on {} threads", threads) : "",
                       blasMistakesThisCpu() ? " (held back: it does not recognise this CPU)" : "");
}

void tunedProduct(const Floats& a, const Floats& b, const Floats& result, Meter& meter) {
    constexpr Index productsAtOnce = Index{1} << 32;
    constexpr Index productsForThreads = Index{1} << 18; // Up to this, OpenBLAS keeps to one.
    const Index terms = a.shape().cols;
    const Index width = b.shape().cols;
    const bool threaded = result.size() * terms > productsForThreads;
    const Index atOnce = std::max<Index>(128, productsAtOnce / b.size());
    meter.timeInOrder(a.shape().rows, atOnce, blasMethod(threaded), [&](Index top, Index end) {
        const float* rows = a.data() + top * terms;
        float* out = result.data() + top * width;
        if (width == 1)
            cblas_sgemv(CblasRowMajor, CblasNoTrans, end - top, terms, 1, rows, terms, b.data(), 1, 0, out, 1);
        else if (end - top == 1)
            cblas_sgemv(CblasRowMajor, CblasTrans, terms, width, 1, b.data(), width, rows, 1, 0, out, 1);
        else
            cblas_sgemm(CblasRowMajor, CblasNoTrans, CblasNoTrans, end - top, width, terms, 1, rows, terms, b.data(),
                        width, 0, out, width);
    });
    if (threaded)
        letWorkersSleep();
}

} // namespace

Matrix timeProduct(expr::Call& call, Shape shape, Meter& meter) {
    const Floats a(call.matrix(0));
    const Floats b(call.matrix(1));
    const Floats result(shape);
    if (meter.tuned() && b.size() > 0)
        tunedProduct(a, b, result, meter);
    else
        plainProduct(a, b, result, meter);
    return result.toMatrix();
}

} // namespace texelbench::cpu
