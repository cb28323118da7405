#include "core/expr/functions/per_cell.h"

#include <fmt/format.h>

#include <atomic>

namespace texelbench::expr {
namespace {

using Block = std::array<double, blockCells>;
using BlockPointers = std::array<const double*, mostCellOperands>;

const double* blockOf(const Matrix& matrix, Shape shape, Index begin, Index count, Block& scratch) {
    return broadcastBlock(matrix.cells().data(), matrix.shape(), shape, begin, count, scratch.data());
}

/// Returns whether any error is not zero.
bool errorsOfBlock(CellError rule, std::size_t operands, const BlockPointers& values, const BlockPointers& errors,
                   std::span<const double> results, double* out) {
    bool inexact = false;
    for (std::size_t i = 0; i < results.size(); ++i) {
        std::array<Uncertain, mostCellOperands> cell;
        for (std::size_t k = 0; k < operands; ++k)
            cell[k] = {values[k][i], errors[k] != nullptr ? errors[k][i] : 0};
        const double error = std::isfinite(results[i]) ? rule(results[i], cell.data()) + flushError(results[i]) : 0;
        out[i] = std::isnan(error) ? INFINITY : error;
        inexact = inexact || out[i] != 0;
    }
    return inexact;
}

} // namespace

Shape broadcastShape(Call& call) {
    Shape shape{1, 1};
    std::size_t rowsFrom = 0;
    std::size_t colsFrom = 0;
    for (std::size_t i = 0, count = call.operandCount(); i < count; ++i) {
        const auto widen = [&](Index& length, Index next, std::size_t& from) {
            if (length != 1 && next != 1 && next != length)
                call.fail(Code::Shape,
                          fmt::format("the shapes of {} and {} do not fit cell by cell. Their rows must be equal or 1, "
                                      "and so must their columns.{}",
                                      call.described(from), call.described(i),
                                      call.node().function->name == "*" && call.shape(0).cols == call.shape(1).rows
                                          ? " For a matrix product, write @."
                                          : ""));
            if (next != 1) {
                length = next;
                from = i;
            }
        };
        widen(shape.rows, call.shape(i).rows, rowsFrom);
        widen(shape.cols, call.shape(i).cols, colsFrom);
    }
    return shape;
}

const CellRule& cellRuleOf(Call& call) {
    const Function& function = *call.node().function;
    const bool logical = function.name == "~x" && call.outline(0).type == Type::Boolean;
    return *(logical ? functionNamed("not x") : function).cellRule;
}

Tracked runPerCell(Call& call, Shape shape) {
    const CellRule& rule = cellRuleOf(call);
    std::vector<Tracked> operands;
    for (std::size_t k = 0; k < call.operandCount(); ++k) {
        operands.push_back(call.operand(k));
        if (rule.onWords)
            for (const double cell : operands.back().cells.cells())
                call.asWhole(k, cell);
    }
    Tracked result{Matrix::uninitialised(shape)};
    double* cells = result.cells.edit().data();
    double* errors = call.tracksErrors() ? result.error.emplace(Matrix::uninitialised(shape)).edit().data() : nullptr;
    std::atomic<bool> inexact = false;

    inParallel(shape.cells(), 1, call.cancellation(), [&](Index first, Index end) {
        std::array<Block, 2 * mostCellOperands> scratch;
        for (Index begin = first; begin < end; begin += blockCells) {
            const Index count = std::min(blockCells, end - begin);
            BlockPointers values{};
            BlockPointers carried{};
            for (std::size_t k = 0; k < operands.size(); ++k) {
                values[k] = blockOf(operands[k].cells, shape, begin, count, scratch[2 * k]);
                if (const std::optional<Matrix>& error = operands[k].error)
                    carried[k] = blockOf(*error, shape, begin, count, scratch[2 * k + 1]);
            }
            rule.float64(cells + begin, values.data(), count);
            if (errors != nullptr && errorsOfBlock(rule.error, operands.size(), values, carried,
                                                   std::span(cells + begin, count), errors + begin))
                inexact = true;
        }
    });
    if (!inexact)
        result.error.reset();
    return result;
}

Function perCellFunction(const CellHeading& heading, const CellRule& rule) {
    Function function{heading.name, heading.parameters, heading.summary, Function::Kind::PerCell, heading.typing};
    function.operands = function.parameterNames().size();
    function.shape = broadcastShape;
    function.run = runPerCell;
    function.cellRule = std::make_shared<CellRule>(rule);
    return function;
}

} // namespace texelbench::expr
