#include "core/expr/functions/per_cell.h"

namespace texelbench::expr {
namespace {

/// The error that an argument brings to a function that only rises. It also takes in either side of a step.
template <class Formula>
double carriedThrough(double result, const Uncertain* x) {
    return x[0].error == 0 ? 0 : spread(result, Formula()(x[0].low()), Formula()(x[0].high()));
}

/// `Own` gives the error that the GPU's version has even for an exact argument.
template <class Formula, class Own>
Function rising(const CellHeading& heading, Formula formula, Own /*own*/) {
    return perCell(heading, formula, [](double result, const Uncertain* x) -> double {
        return carriedThrough<Formula>(result, x) + Own()(std::abs(result), std::abs(x[0].value));
    });
}

template <class Formula>
Function stepped(const CellHeading& heading, Formula formula) {
    return perCell(heading, formula, carriedThrough<Formula>);
}

double waveError(double /*result*/, const Uncertain* x) {
    return std::min(2.0, x[0].error + 0x1p-11 + 2 * ulp * std::abs(x[0].value));
}

double squareRootError(double result, const Uncertain* x) {
    return spread(result, std::sqrt(std::max(0.0, x[0].low())), std::sqrt(x[0].high())) + 5 * ulp * result;
}

/// GLSL lets round take a half either way.
double roundError(double result, const Uncertain* x) {
    return spread(result, std::ceil(x[0].low() - 0.5), std::floor(x[0].high() + 0.5));
}

double minimumError(double result, const Uncertain* x) {
    return spread(result, lesser(x[0].low(), x[1].low()), lesser(x[0].high(), x[1].high()));
}

double maximumError(double result, const Uncertain* x) {
    return spread(result, greater(x[0].low(), x[1].low()), greater(x[0].high(), x[1].high()));
}

double clipError(double result, const Uncertain* x) {
    return spread(result, lesser(greater(x[0].low(), x[1].low()), x[2].low()),
                  lesser(greater(x[0].high(), x[1].high()), x[2].high()));
}

double choiceError(double result, const Uncertain* x) {
    if (x[0].error > 0 && std::abs(x[0].value) <= x[0].error)
        return std::fmax(std::abs(x[1].value - result) + x[1].error, std::abs(x[2].value - result) + x[2].error);
    return x[0].value != 0 ? x[1].error : x[2].error;
}

} // namespace

Functions mathFunctions() {
    const auto logarithmError = [](double result, double) { return 0x1p-21 + 3 * ulp * result; };
    // clang-format off
    return {
        perCell({"abs", "x", Typing::Arithmetic, "The absolute value."},
                [](auto x) { return std::abs(x); }, [](double, const Uncertain* x) { return x[0].error; }),
        perCell({"sqrt", "x", Typing::Real, "The square root."}, [](auto x) { return std::sqrt(x); }, squareRootError),
        rising({"exp", "x", Typing::Real, "e to the power of x."},
               [](auto x) { return std::exp(x); },
               [](double result, double x) { return result == 0 ? 0 : (3 + 2 * x) * ulp * result; }),
        rising({"log", "x", Typing::Real, "The natural logarithm."}, [](auto x) { return std::log(x); }, logarithmError),
        rising({"log2", "x", Typing::Real, "The logarithm to base 2."},
               [](auto x) { return std::log2(x); }, logarithmError),
        perCell({"sin", "x", Typing::Real, "The sine, of radians."}, [](auto x) { return std::sin(x); }, waveError),
        perCell({"cos", "x", Typing::Real, "The cosine, of radians."}, [](auto x) { return std::cos(x); }, waveError),
        rising({"tanh", "x", Typing::Real, "The hyperbolic tangent."},
               [](auto x) { return std::tanh(x); }, [](double, double) { return 0x1p-20; }),
        stepped({"floor", "x", Typing::Integer, "Rounds down."}, [](auto x) { return std::floor(x); }),
        stepped({"ceil", "x", Typing::Integer, "Rounds up."}, [](auto x) { return std::ceil(x); }),
        perCell({"round", "x", Typing::Integer, "Rounds to the nearest whole number, and a half to the even one."},
                [](auto x) { return std::nearbyint(x); }, roundError),
        stepped({"sign", "x", Typing::Arithmetic, "-1, 0 or 1."}, [](auto x) { return x > 0 ? 1 : x < 0 ? -1 : x; }),
        stepped({"float32", "x", Typing::Real, "The nearest float32."}, [](auto x) { return static_cast<float>(x); }),
        perCell({"minimum", "x, y", Typing::Widest, "The smaller of two, cell by cell."},
                [](auto x, auto y) { return lesser(x, y); }, minimumError),
        perCell({"maximum", "x, y", Typing::Widest, "The larger of two, cell by cell."},
                [](auto x, auto y) { return greater(x, y); }, maximumError),
        perCell({"clip", "x, lo, hi", Typing::Widest, "x, kept between lo and hi."},
                [](auto x, auto lo, auto hi) { return lesser(greater(x, lo), hi); }, clipError),
        perCell({"where", "condition, x, y", Typing::Widest, "x where the condition is not zero, and y elsewhere."},
                [](auto condition, auto x, auto y) { return condition != 0 ? x : y; }, choiceError),
    };
    // clang-format on
}

} // namespace texelbench::expr
