#include "core/trace/machine/invocation.h"

#include "core/base/text.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace texelbench::trace {

Invocation::Invocation(Machine& machine, int index)
    : machine_(machine), module_(machine.module), journal_(machine.journal), index_(index),
      own_(index == machine.followed), registers_(machine.registers), next_(module_.entry) {}

Invocation::Stop Invocation::run() {
    using Action = Instruction::Action;
    while (true) {
        const Instruction& in = module_.instructions[next_++];
        constexpr Index betweenChecks = 1 << 12;
        if (++machine_.spent % betweenChecks == 0)
            spend();
        switch (in.action) {
        case Action::Compute:
            compute(in);
            break;
        case Action::Select:
            select(in);
            break;
        case Action::Copy:
            registers_[in.result] = registers_[in.a];
            registers_[in.result].flow = journal_.join(registers_[in.a].flow, control_);
            break;
        case Action::Doubt:
            (registers_[in.result] = registers_[in.a]).error = HUGE_VALF;
            break;
        case Action::NoReturn:
            missReturn(in);
            break;
        case Action::Index:
            index(in);
            break;
        case Action::Load:
            load(in);
            break;
        case Action::Store:
            store(in);
            break;
        case Action::Announce:
            announce(in, at(registers_[in.a]));
            break;
        case Action::Forget:
            std::copy_n(&module_.registers[in.result], in.c, &registers_[in.result]);
            break;
        case Action::Texture:
            lookUp(in);
            break;
        case Action::Derive:
            return Stop::AtDerivative;
        case Action::Jump:
            jump(in.b);
            break;
        case Action::Branch:
            branch(in);
            break;
        case Action::Call:
            frames_.push_back({next_, loops_.size(), choices_.size()});
            next_ = in.b;
            break;
        case Action::Return:
            if (!leaveFunction())
                return Stop::Finished;
            break;
        case Action::Discard:
            return Stop::Discarded;
        case Action::Barrier:
            return Stop::AtBarrier;
        case Action::EnterLoop:
            loops_.push_back({module_.source.originOf(in.line).line, ++loopRuns_, 0});
            break;
        case Action::NextIteration:
            ++loops_.back().iteration;
            break;
        case Action::LeaveLoop:
            loops_.pop_back();
            break;
        case Action::Refuse:
            throw CannotFollow(module_.place(in.line) + ' ' + module_.refusals[in.detail]);
        }
    }
}

std::span<const Value> Invocation::global(const Global& global) const {
    return std::span(registers_).subspan(global.address, module_.types.at(global.type).size);
}

void Invocation::spend() {
    machine_.options.cancellation.throwIfStopped();
    if (machine_.spent > machine_.options.budget)
        throw CannotFollow(fmt::format(
            "The tracer stopped after {} instructions{}. Trace a smaller size.", withCommas(machine_.options.budget),
            loops_.empty() ? "" : fmt::format(", in the loop of line {}", loops_.back().line)));
}

void Invocation::jump(std::uint32_t target) {
    next_ = target;
    const size_t callers = frames_.empty() ? 0 : frames_.back().choices;
    while (choices_.size() > callers && (target < choices_.back().begin || target >= choices_.back().end))
        keepChoices(choices_.size() - 1);
}

void Invocation::keepChoices(size_t count) {
    if (count < choices_.size())
        control_ = choices_[count].before;
    choices_.resize(count);
}

void Invocation::branch(const Instruction& in) {
    const Value& condition = registers_[in.a];
    if (condition.error > 0 && machine_.doubtfulLine == 0)
        machine_.doubtfulLine = in.line;
    if (condition.flow != 0) {
        choices_.push_back({next_, in.result, control_});
        control_ = journal_.join(control_, condition.flow);
    }
    if (journal_.isUndefined(condition.flow))
        spoilSkippedStores(in, condition.flow);
    jump(condition.number != 0 ? in.b : in.c);
}

/// Another driver may take the other side of this branch, so whatever either side assigns depends on its condition.
/// Where they do more than assign a few variables, the whole cell does.
void Invocation::spoilSkippedStores(const Instruction& branch, Flow condition) {
    using Action = Instruction::Action;
    constexpr std::uint32_t mostInstructions = 500, mostNumbers = 16;
    const std::uint32_t begin = next_, end = branch.result;
    bool simple = end - begin <= mostInstructions;
    for (std::uint32_t i = begin; simple && i < end; ++i) {
        const Instruction& in = module_.instructions[i];
        if (in.action == Action::Store) {
            const Access& access = module_.accesses[in.detail];
            const std::uint32_t size = module_.types.at(access.fixed ? access.part : access.variable).size;
            simple = size <= mostNumbers;
            for (Value& value : std::span(at(registers_[access.fixed ? in.a : access.start]), simple ? size : 0))
                value.flow = value.flow < unknowable ? journal_.join(value.flow, condition) : value.flow;
        } else if (in.action == Action::Jump) {
            simple = in.b >= begin && in.b <= end;
        } else if (in.action == Action::Texture) {
            simple = module_.textureUses[in.detail].kind != TextureUse::Kind::Store;
        } else {
            simple = in.action != Action::Call && in.action != Action::Return && in.action != Action::Discard;
        }
    }
    if (!simple && own_)
        journal_.noteDecisive(condition);
}

void Invocation::missReturn(const Instruction& in) {
    Value value{.error = HUGE_VALF};
    raise(Event::Kind::Undefined, in, value, [] {
        return "leads to the end of a function without a return, so its value is undefined. Return one on every path.";
    });
    for (Register i = in.result; i < in.result + in.c; ++i)
        (registers_[i] = value).number = isReal(module_.bases[i]) ? NAN : 0;
}

bool Invocation::leaveFunction() {
    if (frames_.empty())
        return false;
    next_ = frames_.back().returnTo;
    loops_.resize(frames_.back().loops);
    keepChoices(frames_.back().choices);
    frames_.pop_back();
    return true;
}

void Invocation::select(const Instruction& in) {
    const Value& condition = registers_[in.a];
    const Value &chosen = registers_[condition.number != 0 ? in.b : in.c],
                &other = registers_[condition.number != 0 ? in.c : in.b];
    Value result = chosen;
    result.flow = journal_.join(chosen.flow, condition.flow);
    if (condition.error > 0) {
        const double apart = std::abs(chosen.number - other.number) + other.error;
        result.error += std::isnan(apart) ? HUGE_VALF : static_cast<float>(apart);
    }
    registers_[in.result] = result;
}

void Invocation::index(const Instruction& in) {
    const Value &start = registers_[in.a], &index = registers_[in.b];
    const double last = in.detail - 1, within = std::clamp(index.number, 0.0, last);
    Value pointer{start.number + within * in.c, 0, start.error + index.error, journal_.join(start.flow, index.flow)};
    if (within != index.number) {
        pointer.error = HUGE_VALF;
        raise(Event::Kind::Undefined, in, pointer, [&] {
            return fmt::format(
                "uses the index {} where there are only elements 0 to {}, and GLSL leaves that undefined.",
                valueText(index.number, Base::Int), last);
        });
    }
    registers_[in.result] = pointer;
}

Value* Invocation::at(const Value& pointer) {
    const auto address = static_cast<Register>(pointer.number);
    return address < firstShared ? &registers_[address] : &machine_.shared[address - firstShared];
}

std::uint32_t Invocation::offsetOf(const Instruction& in) const {
    return static_cast<std::uint32_t>(registers_[in.a].number - registers_[module_.accesses[in.detail].start].number);
}

std::string Invocation::partName(const Instruction& in) const {
    const Access& access = module_.accesses[in.detail];
    return access.name.empty() ? "an out parameter" : module_.nameOf(access, offsetOf(in));
}

void Invocation::load(const Instruction& in) {
    const Value& pointer = registers_[in.a];
    const Value* from = at(pointer);
    for (Register i = 0; i < in.c; ++i) {
        Value& value = registers_[in.result + i] = from[i];
        if (value.flow >= unknowable) {
            const std::string name = partName(in);
            if (value.flow == unknowable)
                throw CannotFollow(
                    fmt::format("{} reads {}, whose value the tracer does not know.", module_.place(in.line), name));
            value = {value.number, value.number, HUGE_VALF};
            raise(Event::Kind::Uninitialised, in, value, [&] {
                return fmt::format(
                    "reads {}{} before anything was assigned to it. {}", in.c > 1 ? "a part of " : "", name,
                    pointer.number < firstShared ? "Give it a value first: GLSL does not start it at zero."
                                                 : "Write shared memory first, and call barrier() before reading it.");
            });
        } else if (pointer.number >= firstShared) {
            noteSharedLoad(in, from + i - machine_.shared.data(), value);
        }
        value.flow = journal_.join(value.flow, pointer.flow);
        if (pointer.error > 0)
            value.error = HUGE_VALF;
    }
}

void Invocation::store(const Instruction& in) {
    const Value& pointer = registers_[in.a];
    const Registers& stored = module_.accesses[in.detail].stored;
    const Flow cause = journal_.join(pointer.flow, control_);
    Value* to = at(pointer);
    for (size_t i = 0; i < stored.size(); ++i) {
        Value value = registers_[stored[i]];
        value.flow = journal_.join(value.flow, cause);
        if (pointer.number >= firstShared)
            noteSharedStore(in, to + i - machine_.shared.data(), value);
        to[i] = value;
    }
    if (pointer.error > 0 && machine_.doubtfulLine == 0)
        machine_.doubtfulLine = in.line;
    if (machine_.watchedAddress - static_cast<Register>(pointer.number) < stored.size())
        watchedLine_ = in.line;
    announce(in, to);
}

void Invocation::announce(const Instruction& in, const Value* values) {
    const Access& access = module_.accesses[in.detail];
    if (!own_ || access.name.empty() || values->flow == unassigned)
        return;
    ++journal_.counts.steps;
    const Loop loop = loops_.empty() ? Loop{} : loops_.back();
    journal_.noteStep(access, offsetOf(in), values, in.line,
                      {.loopLine = loop.line, .loopRun = loop.run, .iteration = loop.iteration});
}

} // namespace texelbench::trace
