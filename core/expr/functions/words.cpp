#include "core/expr/functions/per_cell.h"

#include <bit>

namespace texelbench::expr {
namespace {

/// The evaluator refuses what is not whole, but the CPU baseline gets here without that check.
std::int64_t integerOf(double x) {
    return std::abs(x) < 0x1p62 ? static_cast<std::int64_t>(x) : 0;
}

std::uint32_t wordOf(double x) {
    return static_cast<std::uint32_t>(integerOf(x));
}

/// A kernel keeps words in integers, so they are exact. Only a comparison that may have gone either way is in doubt.
template <class Formula>
double logicError(double result, const Uncertain* x) {
    const auto other = [](Uncertain bit) {
        return bit.error == 1 && (bit.value == 0 || bit.value == 1) ? 1 - bit.value : bit.value;
    };
    double error = 0;
    for (const double a : {x[0].value, other(x[0])})
        for (const double b : {x[1].value, other(x[1])})
            error = std::max(error, std::abs(static_cast<double>(Formula()(a, b)) - result));
    return error;
}

template <class Formula>
Function logic(std::string_view symbol, Formula /*formula*/) {
    return perCellFunction({symbol, "x, y", Typing::Widest}, {cellLoop<Formula, double>, cellLoop<Formula, float>,
                                                              wideCellLoop<Formula>, logicError<Formula>, true});
}

template <class Formula>
Function onWords(const CellHeading& heading, Formula /*formula*/) {
    return perCellFunction(
        heading,
        {.float64 = cellLoop<Formula, double>, .error = [](double, const Uncertain*) { return 0.0; }, .onWords = true});
}

} // namespace

Functions wordFunctions() {
    // clang-format off
    return {
        logic("&", [](double x, double y) { return integerOf(x) & integerOf(y); }),
        logic("|", [](double x, double y) { return integerOf(x) | integerOf(y); }),
        logic("^", [](double x, double y) { return integerOf(x) ^ integerOf(y); }),
        onWords({"~x", "x", Typing::Widest}, [](double x) { return ~wordOf(x); }),
        onWords({"<<", "x, y", Typing::Integer},
                [](double x, double y) { return wordOf(y) < 32 ? wordOf(x) << wordOf(y) : 0; }),
        onWords({">>", "x, y", Typing::Integer},
                [](double x, double y) { return integerOf(x) >> std::min(wordOf(y), 63U); }),
        onWords({"uint32", "x", Typing::Integer, "The low 32 bits, as an unsigned number."},
                [](double x) { return wordOf(x); }),
        onWords({"int32", "x", Typing::Integer, "The low 32 bits, as a signed number."},
                [](double x) { return static_cast<std::int32_t>(wordOf(x)); }),
        onWords({"mul32", "x, y", Typing::Integer, "The low 32 bits of the product, exactly."},
                [](double x, double y) { return wordOf(x) * wordOf(y); }),
        onWords({"rotl32", "x, bits", Typing::Integer, "A 32-bit word rotated left, or right if bits is negative."},
                [](double x, double bits) { return std::rotl(wordOf(x), static_cast<int>(wordOf(bits) % 32)); }),
    };
    // clang-format on
}

} // namespace texelbench::expr
