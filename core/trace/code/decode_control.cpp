#include "core/trace/code/decoder.h"

#include <utility>

namespace texelbench::trace {

bool Decoder::decodeControl(const Words& in) {
    switch (in.opcode) {
    case spv::OpFunction:
        if (functions_.empty())
            prepareFunctions();
        function_ = in[1];
        starts_[function_] = here();
        break;
    case spv::OpFunctionParameter:
        declareParameter(in);
        break;
    case spv::OpFunctionCall:
        call(in);
        break;
    case spv::OpLabel:
        beginBlock(in[0]);
        break;
    case spv::OpSelectionMerge:
        selectionEnd_ = in[0];
        break;
    case spv::OpLoopMerge:
        builder_.add({Action::EnterLoop});
        starts_[spareLabel_ + block_] = here(); // Where the jump back lands.
        loopHeaders_.insert(block_);
        loopEnds_.insert(in[0]);
        loopContinues_.insert(in[1]);
        openLoops_.push_back(in[0]);
        break;
    case spv::OpBranch:
        endBlock();
        builder_.add({.action = Action::Jump, .b = loopHeaders_.contains(in[0]) ? spareLabel_ + in[0] : in[0]});
        break;
    case spv::OpBranchConditional:
        endBlock();
        builder_.add({.action = Action::Branch,
                      .result = selectionEnd_ != 0 ? selectionEnd_ : openLoops_.back(),
                      .a = value(in[0]).front(),
                      .b = loopHeaders_.contains(in[1]) ? spareLabel_ + in[1] : in[1],
                      .c = in[2]});
        break;
    case spv::OpSwitch:
        lowerSwitch(in);
        break;
    case spv::OpUndef: // What a function returns if it ends without `return`.
        define(in, fresh(in[0]));
        builder_.add({.action = Action::NoReturn, .result = value(in[1]).front(), .c = type(in[0]).size});
        break;
    case spv::OpReturnValue:
        builder_.copy(value(in[0]), functions_.at(function_).result);
        [[fallthrough]];
    case spv::OpUnreachable:
    case spv::OpReturn:
        builder_.add({Action::Return});
        break;
    case spv::OpKill:
        builder_.add({Action::Discard});
        break;
    case spv::OpPhi:
    case spv::OpFunctionEnd:
        break;
    default:
        return false;
    }
    return true;
}

/// A call may come before its function, and a block before the OpPhi that it feeds.
void Decoder::prepareFunctions() {
    Function* current = nullptr;
    for (const Words& in : code_) {
        if (in.opcode == spv::OpFunction) {
            current = &functions_[in[1]];
            current->result = fresh(in[0]);
        } else if (in.opcode == spv::OpFunctionParameter && current) {
            define(in, current->parameters.emplace_back(fresh(in[0])));
        } else if (in.opcode == spv::OpPhi) {
            define(in, fresh(in[0]));
            for (size_t i = 2; i + 1 < in.size(); i += 2)
                phis_.emplace(in[i + 1], Phi{in[i], in[1]});
        }
    }
}

void Decoder::declareParameter(const Words& in) {
    const Type& declared = type(in[0]);
    if (declared.form == Type::Form::Pointer)
        parameters_.push_back(pointers_[in[1]] = pointerTo(in[1], declared.parts.front(), value(in[1]).front()));
    else
        parameters_.push_back(pointerTo(in[1], in[0], builder_.constant(Base::Int, value(in[1]).front())));
}

void Decoder::beginBlock(Id label) {
    block_ = label;
    selectionEnd_ = 0;
    starts_[label] = here();
    for (const Pointer& parameter : std::exchange(parameters_, {}))
        if (type(parameter.access.part).form != Type::Form::Other)
            builder_.add({.action = Action::Announce, .a = parameter.address, .detail = keep(parameter.access)});
    if (loopContinues_.contains(label))
        builder_.add({Action::NextIteration});
    if (loopEnds_.contains(label)) {
        builder_.add({Action::LeaveLoop});
        openLoops_.pop_back();
    }
}

void Decoder::endBlock() {
    for (auto [phi, end] = phis_.equal_range(block_); phi != end; ++phi)
        builder_.copy(value(phi->second.value), value(phi->second.result));
}

void Decoder::call(const Words& in) {
    const Function& callee = functions_.at(in[2]);
    for (size_t i = 0; i < callee.parameters.size(); ++i)
        builder_.copy(value(in[3 + i]), callee.parameters[i]);
    builder_.add({.action = Action::Call, .b = in[2]});
    define(in, fresh(in[0]));
    builder_.copy(callee.result, value(in[1]));
}

void Decoder::lowerSwitch(const Words& in) {
    const Register selector = value(in[0]).front();
    for (size_t i = 2; i + 1 < in.size(); i += 2) {
        const double label = builder_.baseOf(selector) == Base::Int ? 1.0 * static_cast<std::int32_t>(in[i]) : in[i];
        const Register matches = builder_.compute(Base::Bool, "==", selector, builder_.like(selector, label));
        const Id otherwise = 2 * spareLabel_ + here();
        builder_.add({.action = Action::Branch, .result = selectionEnd_, .a = matches, .b = in[i + 1], .c = otherwise});
        starts_[otherwise] = here();
    }
    builder_.add({.action = Action::Jump, .b = in[1]});
}

void Decoder::resolveTargets() {
    module_.entry = starts_.at(entry_);
    for (Instruction& instruction : module_.instructions) {
        if (instruction.action == Action::Branch) {
            instruction.c = starts_.at(instruction.c);
            instruction.result = starts_.at(instruction.result);
        }
        if (instruction.action == Action::Branch || instruction.action == Action::Jump ||
            instruction.action == Action::Call)
            instruction.b = starts_.at(instruction.b);
    }
}

} // namespace texelbench::trace
