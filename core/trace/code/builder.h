#pragma once

#include "core/trace/code/module.h"

namespace texelbench::trace {

/// Adds registers and instructions to a Module.
class Builder {
public:
    explicit Builder(Module& module);

    /// Where the instructions that follow come from.
    void setLine(int line) { line_ = line; }
    void nextSite() { ++site_; }

    /// Neighbouring registers. Throws CannotFollow if there are too many.
    Registers allocate(const std::vector<Base>& bases);
    Register constant(Base base, double number);
    Register constant(Base base, const Value& value);
    /// A constant of the same type as a register.
    Register like(Register other, double number) { return constant(baseOf(other), number); }
    Base baseOf(Register value) const { return module_.bases[value]; }

    Instruction& add(Instruction instruction);
    /// The result has the type of `a`.
    Register compute(std::string_view operation, Register a, Register b = 0, Register c = 0);
    Register compute(Base result, std::string_view operation, Register a, Register b = 0, Register c = 0);
    /// For each component. An operand of one register goes with every component of the others.
    Registers each(Base result, std::string_view operation, const std::vector<Registers>& operands);
    Register select(Register condition, Register chosen, Register otherwise);
    void copy(const Registers& from, const Registers& to);
    /// Ends the trace if it ever gets here.
    void refuse(std::string reason);

private:
    Module& module_;
    int line_ = 0;
    std::uint32_t site_ = 0;
};

} // namespace texelbench::trace
