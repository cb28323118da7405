#include "core/trace/code/decoder.h"

#include <algorithm>
#include <bit>
#include <cmath>

namespace texelbench::trace {

Decoder::Decoder(std::span<const std::uint32_t> words, glsl::Source source, Literals literals)
    : literals_(std::move(literals)), module_{.source = std::move(source)}, spareLabel_(words[3]) {
    constexpr size_t headerWords = 5;
    for (size_t at = headerWords; at < words.size(); at += words[at] >> spv::WordCountShift)
        code_.push_back({static_cast<spv::Op>(words[at] & spv::OpCodeMask),
                         words.subspan(at + 1, (words[at] >> spv::WordCountShift) - 1)});
}

Module Decoder::decode() && {
    for (const Words& in : code_) {
        builder_.nextSite();
        if (decodeName(in) || decodeType(in) || decodeConstant(in) || decodeMemory(in) || decodeControl(in))
            continue;
        if (function_ != 0 && !decodeAtomic(in) && !decodeTexture(in) && !decodeComposite(in) && !decodeDerivative(in))
            decodeArithmetic(in);
    }
    resolveTargets();
    return std::move(module_);
}

bool Decoder::decodeName(const Words& in) {
    switch (in.opcode) {
    case spv::OpName:
        names_[in[0]] = in.text(1);
        break;
    case spv::OpMemberName:
        memberNames_[in[0]].push_back(in.text(2));
        break;
    case spv::OpLine:
        builder_.setLine(static_cast<int>(in[1]));
        break;
    case spv::OpEntryPoint:
        entry_ = in[1];
        break;
    case spv::OpExtInstImport:
        if (in.text(1) == "GLSL.std.450")
            standardSet_ = in[0];
        break;
    case spv::OpExecutionMode:
        if (in[1] == spv::ExecutionModeLocalSize)
            std::ranges::copy(in.operands.subspan(2), module_.groupSize.begin());
        break;
    default:
        return false;
    }
    return true;
}

bool Decoder::decodeType(const Words& in) {
    using Form = Type::Form;
    const auto repeated = [&](Form form, double length) {
        if (length * type(in[1]).size >= firstShared)
            throw CannotFollow("The shader has a larger array than the tracer can hold.");
        const auto count = static_cast<std::uint32_t>(length);
        return Type{form, {}, count * type(in[1]).size, count, {in[1]}};
    };
    Type made;
    switch (in.opcode) {
    case spv::OpTypeVoid:
        made.size = 0;
        break;
    case spv::OpTypeBool:
        made = {Form::Number, Base::Bool};
        break;
    case spv::OpTypeInt:
    case spv::OpTypeFloat: {
        const bool real = in.opcode == spv::OpTypeFloat;
        if (in[1] != 32 && !(real && in[1] == 64))
            throw CannotFollow("The shader uses an extension's number type, which the tracer does not follow.");
        made = {Form::Number, real ? (in[1] == 64 ? Base::Double : Base::Float) : in[2] ? Base::Int : Base::Uint};
        break;
    }
    case spv::OpTypeVector:
        made = repeated(Form::Vector, in[2]);
        break;
    case spv::OpTypeMatrix:
        (made = repeated(Form::Array, in[2])).matrix = true;
        break;
    case spv::OpTypeArray:
        made = repeated(Form::Array, module_.registers[value(in[2]).front()].number);
        break;
    case spv::OpTypeStruct:
        made = {Form::Struct, {}, 0, 0, {in.operands.begin() + 1, in.operands.end()}, memberNames_[in[0]]};
        made.memberNames.resize(made.parts.size());
        for (const TypeId part : made.parts)
            made.size += type(part).size;
        break;
    case spv::OpTypePointer:
        made = {.form = Form::Pointer, .parts = {in[2]}};
        break;
    case spv::OpTypeImage: // Its one register holds the number of a Binding.
    case spv::OpTypeSampledImage:
        break;
    default:
        return false;
    }
    module_.types[in[0]] = std::move(made);
    return true;
}

bool Decoder::decodeConstant(const Words& in) {
    const auto number = [&]() -> Value {
        switch (type(in[0]).base) {
        case Base::Int:
            return Value::exactly(static_cast<std::int32_t>(in[2]));
        case Base::Double:
            return Value::exactly(std::bit_cast<double>(std::uint64_t{in[3]} << 32 | in[2]));
        case Base::Float: {
            const auto real = std::bit_cast<float>(in[2]);
            const auto written = std::isfinite(real) ? literals_.find(std::abs(real)) : literals_.end();
            return {real, written == literals_.end() ? real : std::copysign(written->second, real)};
        }
        default:
            return Value::exactly(in[2]);
        }
    };
    Registers registers;
    switch (in.opcode) {
    case spv::OpConstant:
        registers = {builder_.constant(type(in[0]).base, number())};
        break;
    case spv::OpConstantTrue:
        registers = {builder_.constant(Base::Bool, 1)};
        break;
    case spv::OpConstantFalse:
    case spv::OpConstantNull:
        registers = fresh(in[0]);
        break;
    case spv::OpConstantComposite:
        for (const Id part : in.operands.subspan(2))
            registers.insert(registers.end(), value(part).begin(), value(part).end());
        break;
    default:
        return false;
    }
    constants_.insert(registers.begin(), registers.end());
    define(in, std::move(registers));
    return true;
}

void Decoder::define(const Words& in, Registers registers) {
    typeOf_[in[1]] = in[0];
    values_[in[1]] = std::move(registers);
}

void Decoder::defineRefused(const Words& in, std::string reason) {
    builder_.refuse(std::move(reason));
    if (in.size() >= 2 && module_.types.contains(in[0]))
        define(in, fresh(in[0]));
}

} // namespace texelbench::trace
