#include "core/trace/machine/invocation.h"

#include <fmt/format.h>

#include <algorithm>
#include <cfloat>
#include <cmath>

namespace texelbench::trace {
namespace {

using Rule = Operation::Rule;

double wrapped(double number, Base base) {
    const auto bits = static_cast<std::uint32_t>(static_cast<std::int64_t>(number));
    return base == Base::Int ? 1.0 * static_cast<std::int32_t>(bits) : bits;
}

/// A number that came from no read and is the same on every GPU, as a mask is.
bool isPlain(const Value& value, double number) {
    return value.number == number && value.flow == 0 && value.error == 0;
}

/// The operand that alone decides the result, where the others were masked out.
const Value* decidingOperand(const Instruction& in, const Value& a, const Value& b, const Value& c) {
    const auto either = [&](double mask) { return isPlain(a, mask) ? &a : isPlain(b, mask) ? &b : nullptr; };
    const auto finite = [&] { return std::isfinite(a.number) && std::isfinite(b.number); };
    switch (in.operation->rule) {
    case Rule::Product:
        return finite() ? either(0) : nullptr;
    case Rule::Mix:
        return finite() && isPlain(c, 0) ? &a : nullptr;
    case Rule::And:
        return either(0);
    case Rule::Or:
        return in.base == Base::Bool ? either(1) : nullptr;
    default:
        return nullptr;
    }
}

/// Unpacking a negative integer without shifts multiplies its top byte into the sign bit, and means to.
bool fillsSignByte(const Instruction& in, const Value& a, const Value& b, double exact, const Machine& machine) {
    const auto placesBytes = [](const Value& factor) {
        return factor.flow == 0 && (factor.number == 0x1p8 || factor.number == 0x1p16 || factor.number == 0x1p24);
    };
    const auto packsIntegers = [](const Binding& binding) {
        const Format& format = *binding.input.layout.format;
        return format.integer && format.storage.scalar == Scalar::Unorm8;
    };
    return in.operation->rule == Rule::Product && (placesBytes(a) || placesBytes(b)) && exact > 0 && exact < 0x1p32 &&
           std::ranges::any_of(machine.bindings, packsIntegers);
}

bool isPowerOfTwo(double number) {
    int exponent = 0;
    return std::abs(std::frexp(number, &exponent)) == 0.5;
}

double relativeLoss(const Value& value) {
    const double loss =
        std::abs(value.number - value.shadow) / std::max(std::abs(value.number), std::abs(value.shadow));
    return std::isfinite(loss) ? loss : 0;
}

} // namespace

void Invocation::compute(const Instruction& in) {
    const Operation& operation = *in.operation;
    const Value &a = registers_[in.a], &b = registers_[in.b], &c = registers_[in.c];
    Value& result = registers_[in.result];
    if (own_ && in.base != Base::Bool && operation.rule != Rule::Move && operation.rule != Rule::ToFloat)
        ++(isReal(in.base) ? journal_.counts.arithmetic : journal_.counts.integer);
    if (const Value* deciding = decidingOperand(in, a, b, c)) {
        result = *deciding;
        result.number = operation.apply(a.number, b.number, c.number);
        return;
    }

    result = {.number = operation.apply(a.number, b.number, c.number)};
    // With a weight of one, `mix` owes only some rounding to its first operand.
    const bool firstUnused = operation.rule == Rule::Mix && isPlain(c, 1) && std::isfinite(a.number);
    result.flow = journal_.join(journal_.join(firstUnused ? 0 : a.flow, b.flow), c.flow);
    if (operation.undefinedFor && operation.undefinedFor(a.number, b.number, c.number)) {
        result.error = HUGE_VALF;
        raise(Event::Kind::Undefined, in, result, [&] {
            const auto text = [&](Register operand) {
                return valueText(registers_[operand].number, module_.bases[operand]);
            };
            return fmt::format(fmt::runtime(operation.complaint), text(in.a), text(in.b), text(in.c));
        });
    }
    if (isReal(in.base))
        finishReal(in, result);
    else
        finishWhole(in, result);
}

void Invocation::derive(std::span<const Invocation> quad) {
    const Instruction& in = module_.instructions[next_ - 1];
    const size_t along = size_t{1} << in.b, across = 3 - along, own = index_;
    const auto operand = [&](size_t index) -> const Value& { return quad[index].registers_[in.a]; };
    const Value &to = operand(own | along), &from = operand(own & across);
    Value result = machine_.real(to.number - from.number, to.error + from.error);
    result.shadow = to.shadow - from.shadow;
    result.flow = journal_.join(to.flow, from.flow);
    // A coarse derivative may be taken in the other row or column.
    const Value &otherTo = operand((own ^ across) | along), &otherFrom = operand((own ^ across) & across);
    const double coarse = std::abs(otherTo.number - otherFrom.number - result.number) + otherTo.error + otherFrom.error;
    const double error = std::abs(result.number) * floatUlp + (in.c == 1 ? 0 : coarse);
    result.error += std::isnan(error) ? HUGE_VALF : static_cast<float>(error);
    journal_.counts.arithmetic += own_ ? 1 : 0;
    registers_[in.result] = result;
}

void Invocation::finishReal(const Instruction& in, Value& result) {
    const Operation& operation = *in.operation;
    const Value &a = registers_[in.a], &b = registers_[in.b], &c = registers_[in.c];
    const double exact = result.number;
    const bool narrow = in.base == Base::Float && !machine_.options.float64;
    if (narrow)
        result.number = static_cast<float>(exact);

    if (std::isinf(result.number) && result.error == 0 && (operation.rule != Rule::Move || isReal(in.operands)) &&
        std::isfinite(a.number) && std::isfinite(b.number) && std::isfinite(c.number))
        raise(Event::Kind::FloatOverflow, in, result, [&] {
            const std::string first = valueText(a.number, in.operands), second = valueText(b.number, in.operands);
            return fmt::format("overflows: {} is past {}, the largest {}, and becomes infinite. Scale the values down, "
                               "or rearrange the formula.",
                               operation.name.size() == 1 ? fmt::format("{} {} {}", first, operation.name, second)
                               : in.b != 0                ? fmt::format("{}({}, {})", operation.name, first, second)
                                                          : fmt::format("{}({})", operation.name, first),
                               narrow ? "3.4e38" : "1.8e308", narrow ? "float" : "double");
        });
    if (narrow && operation.rule == Rule::Quotient && std::isfinite(b.number) && std::abs(b.number) > 0x1p126)
        raise(Event::Kind::FloatOverflow, in, result, [&] {
            return fmt::format("divides by {}. GLSL promises nothing for a divisor past 8.5e37, and GPUs give 0. Scale "
                               "the values down, or rearrange the formula.",
                               valueText(b.number, in.operands));
        });
    if (operation.rule == Rule::ToFloat && a.blamed != 0)
        noteWhatFloatInherits(in, result);
    if (machine_.options.float64)
        return;
    const double error = errorOf(in, exact, result.number);
    result.error += std::isnan(error) ? HUGE_VALF : static_cast<float>(error);
    if (machine_.options.findLostDigits)
        followLoss(in, result);
}

void Invocation::finishWhole(const Instruction& in, Value& result) {
    const Operation& operation = *in.operation;
    const Value &a = registers_[in.a], &b = registers_[in.b], &c = registers_[in.c];
    const double exact = result.number;
    result.number = wrapped(exact, in.base);
    if (a.error + b.error + c.error > 0 || operation.precision.operandUlps > 0) {
        const bool certain = operation.rule == Rule::Comparison ? std::abs(a.number - b.number) > a.error + b.error
                                                                : isReal(in.operands) && spread(in, exact) == 0;
        result.error += certain ? 0 : HUGE_VALF;
    }

    const bool adds = operation.rule == Rule::Sum || operation.rule == Rule::Product;
    if (adds && result.number != exact) {
        if (!fillsSignByte(in, a, b, exact, machine_))
            noteWrap(in, exact, result);
    } else if (machine_.options.wideIntegers && operation.rule != Rule::Move &&
               a.number != wrapped(a.number, in.operands)) {
        result.number = exact;
    }

    if (operation.rule == Rule::Quotient && b.number != 0 && exact * b.number != a.number) {
        result = {result.number, a.number, result.error, result.flow, in.line, static_cast<float>(b.number)};
    } else if (const Value& cut = a.blamed != 0 ? a : b; adds && cut.loss != 0) {
        result = {result.number, cut.shadow, result.error, result.flow, cut.blamed, cut.loss};
    }
}

void Invocation::noteWrap(const Instruction& in, double exact, Value& result) {
    const double a = registers_[in.a].number, b = registers_[in.b].number;
    const auto describe = [&] {
        const auto text = [&](double number) { return valueText(number, in.base); };
        return fmt::format("overflows: {} does not fit in {}, and wraps round to {}.",
                           in.b == 0 ? fmt::format("-({})", text(a))
                                     : fmt::format("{} {} {}", text(a), in.operation->name.back(), text(b)),
                           in.base == Base::Int ? "an int" : "a uint", text(result.number));
    };
    raise(Event::Kind::IntegerOverflow, in, result, describe, in.base == Base::Uint);
    constexpr double smallerThanHashes = 0x1p24;
    if (machine_.options.wideIntegers && std::abs(exact) < 0x1p52)
        result.number = exact;
    else if (in.base == Base::Uint && exact < 0 && b < smallerThanHashes)
        result = {result.number, exact, result.error, result.flow, in.line};
}

/// Integers drop remainders and pass below zero on purpose, but seldom on their way to a float.
void Invocation::noteWhatFloatInherits(const Instruction& in, Value& result) {
    const Value& whole = registers_[in.a];
    Instruction origin = in;
    origin.line = whole.blamed;
    if (!whole.fellBelowZero())
        raise(Event::Kind::IntegerDivision, origin, result, [&] {
            return fmt::format(
                "divides the integers {0} and {1}, which drops the remainder, and then uses the quotient "
                "as a float. To keep the fraction, make one a float first, as in float({0}) / float({1}).",
                valueText(whole.shadow, Base::Int), valueText(whole.loss, Base::Int));
        });
    else
        raise(Event::Kind::IntegerOverflow, origin, result, [&] {
            return fmt::format("subtracts uints, which cannot be negative: {} wraps round to {}, and is then used as a "
                               "float.",
                               valueText(whole.shadow, Base::Int), valueText(whole.number, Base::Uint));
        });
}

/// A running bound: what the operands' errors can do to the result, and what the operation adds.
double Invocation::errorOf(const Instruction& in, double exact, double rounded) const {
    const Operation& operation = *in.operation;
    const Operation::Precision& precision = operation.precision;
    const Value &a = registers_[in.a], &b = registers_[in.b], &c = registers_[in.c];
    const double ulp = in.base == Base::Float ? floatUlp : DBL_EPSILON;
    if (!std::isfinite(rounded))
        return HUGE_VAL;

    double error = operation.rule == Rule::Sum ? 1.0 * a.error + b.error
                   : operation.rule == Rule::Product
                       ? a.error * std::abs(b.number) + b.error * (std::abs(a.number) + a.error)
                       : spread(in, exact);
    const bool correctlyRounded = precision.ulps == 0 || (operation.rule == Rule::Quotient && isPowerOfTwo(b.number));
    const bool rounds = exact != rounded || error > 0 || in.base == Base::Double;
    const bool arithmetic = operation.rule != Rule::Plain && operation.rule != Rule::Move;
    error +=
        std::abs(rounded) * ulp * (!correctlyRounded ? precision.ulps : rounds && (arithmetic || exact != rounded));
    if (precision.intermediate)
        error += std::abs(precision.intermediate(a.number, b.number, c.number)) * ulp;
    if (exact != 0 && std::abs(exact) < FLT_MIN && in.base == Base::Float) // A GPU may flush it to zero.
        error += FLT_MIN;
    return error + precision.absolute;
}

/// Moves each operand to either end of its error. That also catches a `floor` that could go either way.
double Invocation::spread(const Instruction& in, double exact) const {
    const std::array operands{in.a, in.b, in.c};
    double total = 0;
    for (size_t i = 0; i < operands.size(); ++i) {
        const Value& operand = registers_[operands[i]];
        const double error = operand.error + in.operation->precision.operandUlps * floatUlp * std::abs(operand.number);
        if (!std::isfinite(error))
            return operand.error > 0 || in.operation->precision.operandUlps > 0 ? HUGE_VAL : total;
        double furthest = 0;
        for (const double shift : {-error, error}) {
            if (shift == 0)
                continue;
            std::array x{registers_[in.a].number, registers_[in.b].number, registers_[in.c].number};
            x[i] += shift;
            const double moved = std::abs(in.operation->apply(x[0], x[1], x[2]) - exact);
            furthest = std::isnan(moved) ? HUGE_VAL : std::max(furthest, moved);
        }
        total += furthest;
    }
    return total;
}

/// The blame stays with the operand that brings most error, unless this operation magnifies that by more.
void Invocation::followLoss(const Instruction& in, Value& result) const {
    const auto shadow = [&](Register operand) {
        return isReal(module_.bases[operand]) ? registers_[operand].shadow : registers_[operand].number;
    };
    result.shadow = in.operation->apply(shadow(in.a), shadow(in.b), shadow(in.c));

    const auto weight = [&](const Value& operand) {
        return in.operation->rule == Rule::Sum ? std::abs(operand.number - operand.shadow) : relativeLoss(operand);
    };
    Value worst;
    for (const Register operand : {in.a, in.b, in.c})
        if (isReal(module_.bases[operand]) && weight(registers_[operand]) > weight(worst))
            worst = registers_[operand];
    const double lost = relativeLoss(result), least = floatUlp / 2;
    const double here = lost / std::max(least, relativeLoss(worst)),
                 before = std::min<double>(worst.loss, lost / least);
    result.blamed = here >= before ? in.line : worst.blamed;
    result.loss = static_cast<float>(std::max(here, before));
}

} // namespace texelbench::trace
