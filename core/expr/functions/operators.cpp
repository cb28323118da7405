#include "core/expr/functions/per_cell.h"

namespace texelbench::expr {
namespace {

/// The remainder with the sign of the divisor, as in Python.
template <class T>
T flooredRemainder(T a, T b) {
    const T remainder = std::fmod(a, b);
    if (remainder == 0)
        return std::copysign(T(0), b);
    return (remainder < 0) != (b < 0) ? remainder + b : remainder;
}

/// Agrees with the remainder, which floor(a / b) does not: 1 // 0.1 is 9.
template <class T>
T flooredQuotient(T a, T b) {
    if (b == 0)
        return a / b;
    const T remainder = std::fmod(a, b);
    const T truncated = std::round((a - remainder) / b);
    return remainder != 0 && (remainder < 0) != (b < 0) ? truncated - 1 : truncated;
}

/// Whole numbers that float32 holds are not rounded, nor are small ones with a short fraction such as a quarter. That
/// keeps counts and comparisons of them exact.
bool staysExact(double result, const Uncertain* x) {
    if (x[0].error != 0 || x[1].error != 0)
        return false;
    const double largest = std::max({std::abs(result), std::abs(x[0].value), std::abs(x[1].value)});
    const double scale = largest <= 0x1p14 ? 0x1p8 : 1;
    return largest <= 0x1p24 && isWhole(scale * x[0].value) && isWhole(scale * x[1].value) && isWhole(scale * result);
}

/// Halving a whole number is exact too, so that `A / 2 >= 2` is not taken for `A / 2 > 2`.
bool onlyShifts(const Uncertain& whole, const Uncertain& factor) {
    int exponent = 0;
    return whole.exactAndWhole() && std::abs(whole.value) <= 0x1p24 && factor.error == 0 &&
           std::abs(std::frexp(factor.value, &exponent)) == 0.5 && std::abs(exponent) < 64;
}

/// By the operands' sizes, not the result's, because a kernel may group a + b + c another way.
double additionError(double result, const Uncertain* x) {
    return staysExact(result, x) ? 0 : x[0].error + x[1].error + ulp * (std::abs(x[0].value) + std::abs(x[1].value));
}

double multiplicationError(double result, const Uncertain* x) {
    if (staysExact(result, x) || onlyShifts(x[0], x[1]) || onlyShifts(x[1], x[0]))
        return 0;
    return std::abs(x[0].value) * x[1].error + (std::abs(x[1].value) + x[1].error) * x[0].error +
           ulp * std::abs(result);
}

double quotientError(double result, const Uncertain* x) {
    if (onlyShifts(x[0], x[1]))
        return 0;
    const double leastDivisor = std::abs(x[1].value) - x[1].error;
    if (leastDivisor <= 0)
        return INFINITY;
    return (x[0].error + std::abs(result) * x[1].error) / leastDivisor + divisionError * std::abs(result);
}

double flooredQuotientError(double result, const Uncertain* x) {
    if (x[0].exactAndWhole() && x[1].exactAndWhole())
        return 0;
    const double ratio = x[0].value / x[1].value;
    const Uncertain quotient{ratio, quotientError(ratio, x)};
    return spread(result, std::floor(quotient.low()), std::floor(quotient.high()));
}

double remainderError(double /*result*/, const Uncertain* x) {
    if (x[0].exactAndWhole() && x[1].exactAndWhole())
        return 0;
    const double quotient = flooredQuotient(x[0].value, x[1].value);
    const double divisor = std::abs(x[1].value);
    return (flooredQuotientError(quotient, x) > 0 ? divisor : 0) + x[0].error + std::abs(quotient) * x[1].error +
           ulp * (std::abs(x[0].value) + std::abs(quotient) * divisor);
}

/// GLSL's pow(x, y) is exp2(y * log2(x)), and has the errors of both.
double powerError(double result, const Uncertain* x) {
    if (x[0].exactAndWhole() && x[0].value == 2 && x[1].exactAndWhole())
        return 0;
    const double base = std::abs(x[0].value);
    double carried = 0;
    if (x[0].error != 0 || x[1].error != 0)
        for (const double nearBase : {std::max(0.0, base - x[0].error), base + x[0].error})
            carried = std::fmax(
                carried, spread(std::abs(result), std::pow(nearBase, x[1].low()), std::pow(nearBase, x[1].high())));
    if (x[0].error > base)
        carried += std::abs(result) + std::pow(x[0].error, x[1].value);
    if (result == 0)
        return carried;
    const double exponent = std::abs(std::log2(std::abs(result)));
    return carried + std::abs(result) * (0x1p-21 * std::abs(x[1].value) + (3 + 5 * exponent) * ulp);
}

double comparisonError(double /*result*/, const Uncertain* x) {
    const double reach = x[0].error + x[1].error;
    return reach > 0 && std::abs(x[0].value - x[1].value) <= reach ? 1 : 0;
}

template <class Formula>
Function comparison(std::string_view symbol, Formula formula) {
    return perCell({symbol, "x, y", Typing::Boolean}, formula, comparisonError);
}

} // namespace

Functions operatorFunctions() {
    const auto unchanged = [](double, const Uncertain* x) { return x[0].error; };
    // clang-format off
    return {
        perCell({"-x", "x", Typing::Arithmetic}, [](auto x) { return -x; }, unchanged),
        perCell({"not x", "x", Typing::Boolean}, [](auto x) { return 1 - x; }, unchanged),
        perCell({"+", "x, y", Typing::Arithmetic}, [](auto x, auto y) { return x + y; }, additionError),
        perCell({"-", "x, y", Typing::Arithmetic}, [](auto x, auto y) { return x - y; }, additionError),
        perCell({"*", "x, y", Typing::Arithmetic}, [](auto x, auto y) { return x * y; }, multiplicationError),
        perCell({"/", "x, y", Typing::Real}, [](auto x, auto y) { return x / y; }, quotientError),
        perCell({"//", "x, y", Typing::Arithmetic},
                [](auto x, auto y) { return flooredQuotient(x, y); }, flooredQuotientError),
        perCell({"%", "x, y", Typing::Arithmetic},
                [](auto x, auto y) { return flooredRemainder(x, y); }, remainderError),
        perCell({"**", "x, y", Typing::Arithmetic},
                [](auto x, auto y) { return y == 2 ? x * x : std::pow(x, y); }, powerError),
        comparison("<", [](auto x, auto y) { return x < y; }),
        comparison("<=", [](auto x, auto y) { return x <= y; }),
        comparison(">", [](auto x, auto y) { return x > y; }),
        comparison(">=", [](auto x, auto y) { return x >= y; }),
        comparison("==", [](auto x, auto y) { return x == y; }),
        comparison("!=", [](auto x, auto y) { return x != y; }),
    };
    // clang-format on
}

} // namespace texelbench::expr
