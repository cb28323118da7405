#include "core/trace/launch.h"

namespace texelbench::trace {
namespace {

void setUniform(Machine& machine, const plan::Uniform& uniform) {
    const Module& module = machine.module;
    const auto global = module.globals.find(uniform.name);
    if (global == module.globals.end())
        return;
    // A uniform's matrices come row after row, and a shader's lie column after column.
    size_t rows = 1, columns = 1;
    if (const Type* type = &module.types.at(global->second.type); type->form == Type::Form::Array) {
        while (module.types.at(type->parts.front()).form == Type::Form::Array)
            type = &module.types.at(type->parts.front());
        columns = type->matrix ? type->length : 1;
        rows = type->matrix ? type->size / type->length : 1;
    }
    const Base base = module.bases[global->second.address];
    std::vector<Value> values;
    for (size_t i = 0; i < uniform.values.size(); ++i) {
        const size_t within = i % (rows * columns);
        const double number = uniform.values.at(i - within + within % rows * columns + within / rows);
        values.push_back(base == Base::Float ? machine.real(number)
                                             : Value::exactly(base == Base::Bool ? number != 0 : number));
    }
    machine.set(uniform.name, values);
}

} // namespace

void Launch::setUniforms(Machine& machine) const {
    for (const auto* uniforms : {&program.uniforms, &draw.uniforms})
        for (const plan::Uniform& uniform : *uniforms)
            setUniform(machine, uniform);
    double binding = 0;
    for (const plan::Read& read : draw.reads) {
        if (read.via != plan::Read::Via::Attribute)
            machine.set(read.name, {binding});
        ++binding;
    }
    for (const plan::Write& written : draw.writes)
        machine.set(written.image, {binding++});
}

void setFragCoord(Machine& machine, int x, int y, const Value& depth, const Value& inverseW) {
    machine.set("gl_FragCoord", std::vector{Value::exactly(x + 0.5), Value::exactly(y + 0.5), depth, inverseW});
}

ChannelRange ChannelRange::of(const Layout& layout, Cell cell) {
    const int count = layout.format->channels / layout.format->cellsPerTexel;
    return {layout.texelOf(cell).part * count, count};
}

} // namespace texelbench::trace
