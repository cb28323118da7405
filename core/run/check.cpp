#include "core/run/check.h"

#include "core/base/text.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace texelbench {
namespace {

constexpr Index worthThreads = 1 << 18;

template <typename Evaluate>
auto evaluated(const plan::Formula& formula, expr::Context context, Evaluate evaluate) {
    context.folder = formula.folder;
    try {
        return evaluate(formula.expression, context);
    } catch (const Error& error) {
        throw formula.blame(error);
    }
}

/// `tolerance` takes a cell's index and its expected value.
template <typename Tolerance>
Matrix forEachCell(const Matrix& expected, Tolerance tolerance) {
    Matrix result = Matrix::uninitialised(expected.shape());
    const std::span<double> out = result.edit();
    const std::span<const double> in = expected.cells();
#pragma omp parallel for if (expected.size() > worthThreads)
    for (Index i = 0; i < expected.size(); ++i)
        out[i] = tolerance(i, in[i]);
    return result;
}

Matrix inShape(const Matrix& matrix, Shape shape) {
    return matrix.shape() == shape ? matrix : Matrix::filled(shape, matrix(0, 0));
}

/// The bounds are those of float32 arithmetic on the values themselves. A format that exists to do better is held to
/// more.
double shareOfFloat32Rounding(const Layout& layout, const Matrix& expected) {
    if (layout.format->cellType == "vec2")
        return 0x1p-20;
    if (!layout.format->centred)
        return 1;
    const ValueRange range = ValueRange::of(expected);
    const double offset = std::max(std::abs(range.lowest - layout.centre), std::abs(range.highest - layout.centre));
    return offset >= std::abs(layout.centre) ? 1 : std::max(0x1p-28, offset / std::abs(layout.centre));
}

Matrix automaticTolerance(const Matrix& expected, const Matrix& bound, const Layout& layout, bool plainNumbers) {
    const double share = shareOfFloat32Rounding(layout, expected);
    // Numbers from a file say nothing of how they were reached, so they are allowed a few roundings.
    const double relative = plainNumbers ? 0x1p-21 : 0;
    const std::span<const double> bounds = bound.cells();
    return forEachCell(expected, [&](Index i, double value) {
        const double rounding = std::max(bounds[bounds.size() == 1 ? 0 : i], relative * std::abs(value));
        return std::isfinite(value) ? share * rounding + layout.format->resolution(value - layout.centre) : 0;
    });
}

Verdict expectationOf(const plan::PlannedCheck& check, const expr::Scope& scope, const expr::Context& context,
                      const Layout& layout) {
    const auto withBounds = [&](const expr::Expression& expression, expr::Context& own) {
        return expr::evaluateWithBounds(expression, scope, own);
    };
    if (check.tolerance || layout.format->integer) {
        const auto plain = [&](const expr::Expression& expression, expr::Context& own) {
            return expr::evaluate(expression, scope, own).matrix;
        };
        const Matrix expected = inShape(evaluated(check.answer, context, plain), layout.shape);
        const double tolerance = check.tolerance.value_or(0);
        return {expected, check.relative
                              ? forEachCell(expected, [&](Index, double value) { return tolerance * std::abs(value); })
                              : Matrix::scalar(tolerance)};
    }

    expr::Reference reference = evaluated(check.answer, context, withBounds);
    try {
        if (check.replaced)
            if (const expr::Reference own = evaluated(*check.replaced, context, withBounds);
                own.expected.shape() == layout.shape)
                reference.bound = own.bound;
    } catch (const Error&) {
        context.cancellation
            .throwIfStopped(); // Otherwise the header's check does not suit these inputs, and was replaced for that.
    }
    const Matrix expected = inShape(reference.expected, layout.shape);
    return {expected, automaticTolerance(expected, reference.bound, layout, check.answer.expression.names().empty())};
}

void compare(Verdict& verdict, const Matrix& values) {
    double worst = -1;
    for (Index row = 0; row < values.rows(); ++row) {
        for (Index col = 0; col < values.cols(); ++col) {
            const double value = values(row, col), wanted = verdict.expected(row, col);
            if (value == wanted)
                continue;
            const bool right = verdict.accepts({row, col}, value);
            const double error = std::isnan(value - wanted) ? (right ? 0 : HUGE_VAL) : std::abs(value - wanted);
            verdict.maxAbsError = std::max(verdict.maxAbsError, error);
            if (!right && verdict.wrongCells++ == 0)
                worst = -1;
            if (error > worst && (!right || verdict.wrongCells == 0)) {
                worst = error;
                verdict.worstCell = {row, col};
            }
        }
    }
}

std::string describeComparison(const Verdict& verdict, const Result& result, bool toleranceStated) {
    if (verdict.wrongCells == 0)
        return verdict.maxAbsError == 0 ? "Matches the CPU exactly."
                                        : fmt::format("Matches the CPU (largest error {:.2g}).", verdict.maxAbsError);
    const Cell cell = verdict.worstCell;
    const double tolerance = verdict.toleranceAt(cell);
    return fmt::format(
        "{} of {} {} from the CPU. The worst is {}: {} where {:.10g} was expected{}.", withCommas(verdict.wrongCells),
        counted(result.values.size(), "cell"), verdict.wrongCells == 1 ? "differs" : "differ", describe(cell),
        numberText(result.values[cell], result.layout.format->writeNumber), verdict.expected[cell],
        tolerance > 0 ? fmt::format(", and {} allows {:.2g}", toleranceStated ? "the check" : "rounding", tolerance)
                      : "");
}

} // namespace

Verdict judge(const plan::PlannedCheck& check, const expr::Scope& scope, const expr::Context& context,
              const Result& result) {
    Verdict verdict = expectationOf(check, scope, context, result.layout);
    context.cancellation.throwIfStopped();
    compare(verdict, result.values);
    verdict.message = describeComparison(verdict, result, check.tolerance.has_value());
    return verdict;
}

} // namespace texelbench
