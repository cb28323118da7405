#include "core/trace/code/builder.h"

#include <algorithm>

namespace texelbench::trace {

Builder::Builder(Module& module) : module_(module) {
    constant(Base::Int, 0);
}

Registers Builder::allocate(const std::vector<Base>& bases) {
    if (module_.registers.size() + bases.size() >= firstShared)
        throw CannotFollow("The shader has more variables than the tracer can hold. Make its arrays smaller.");
    Registers registers;
    for (const Base base : bases) {
        registers.push_back(static_cast<Register>(module_.registers.size()));
        module_.registers.emplace_back();
        module_.bases.push_back(base);
    }
    return registers;
}

Register Builder::constant(Base base, double number) {
    return constant(base, Value::exactly(number));
}

Register Builder::constant(Base base, const Value& value) {
    const Register result = allocate({base}).front();
    module_.registers[result] = value;
    return result;
}

Instruction& Builder::add(Instruction instruction) {
    instruction.line = line_;
    instruction.site = site_;
    return module_.instructions.emplace_back(instruction);
}

Register Builder::compute(std::string_view operation, Register a, Register b, Register c) {
    return compute(baseOf(a), operation, a, b, c);
}

Register Builder::compute(Base result, std::string_view operation, Register a, Register b, Register c) {
    return add({.base = result,
                .result = allocate({result}).front(),
                .a = a,
                .b = b,
                .c = c,
                .operation = &operationNamed(operation),
                .operands = baseOf(a)})
        .result;
}

Registers Builder::each(Base result, std::string_view operation, const std::vector<Registers>& operands) {
    Registers results(std::ranges::max(operands, {}, &Registers::size).size());
    for (size_t i = 0; i < results.size(); ++i) {
        const auto operand = [&](size_t n) { return n < operands.size() ? operands[n][i % operands[n].size()] : 0; };
        results[i] = compute(result, operation, operand(0), operand(1), operand(2));
    }
    return results;
}

Register Builder::select(Register condition, Register chosen, Register otherwise) {
    return add({.action = Instruction::Action::Select,
                .result = allocate({baseOf(chosen)}).front(),
                .a = condition,
                .b = chosen,
                .c = otherwise})
        .result;
}

void Builder::copy(const Registers& from, const Registers& to) {
    for (size_t i = 0; i < to.size(); ++i)
        add({.action = Instruction::Action::Copy, .result = to[i], .a = from.at(i)});
}

void Builder::refuse(std::string reason) {
    add({.action = Instruction::Action::Refuse, .detail = static_cast<std::uint32_t>(module_.refusals.size())});
    module_.refusals.push_back(std::move(reason));
}

} // namespace texelbench::trace
