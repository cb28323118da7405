#include "core/glsl/usage.h"
#include "core/trace/launch.h"
#include "core/trace/machine/channels.h"
#include "core/trace/machine/invocation.h"

#include <algorithm>

namespace texelbench::trace {
namespace {

/// The output variable, or the element of one, that goes to a colour target.
Global colourTarget(const Launch& launch, int target) {
    for (const glsl::Variable* output : glsl::outputsOf(launch.shaders.main)) {
        if (target >= output->elements()) {
            target -= output->elements();
            continue;
        }
        Global global = launch.main.globals.at(output->name);
        if (output->arraySize > 0)
            global.type = launch.main.types.at(global.type).parts.front();
        global.address += target * launch.main.types.at(global.type).size;
        return global;
    }
    throw std::logic_error("a colour target has no output");
}

void useBuiltinVertexStage(const Launch& launch, int x, int y, Machine& machine) {
    const Extent grid = launch.output().grid();
    machine.set("gl_FragCoord", {x + 0.5, y + 0.5, 0.5, 1});
    machine.set("gl_FrontFacing", {1.0});
    for (const glsl::Variable* input : launch.shaders.main.structure.with(glsl::StorageClass::In))
        if (input->type == "vec2")
            machine.set(input->name, std::vector{machine.real((x + 0.5) / grid.width, 2 * floatUlp),
                                                 machine.real((y + 0.5) / grid.height, 2 * floatUlp)});
}

Index cellsOfFragment(const Launch& launch, const Producer& fragment) {
    const Layout& layout = launch.output();
    const Extent tile = layout.tileExtent();
    Index cells = 0;
    for (int y = 0; y < tile.height; ++y)
        for (int x = 0; x < tile.width; ++x)
            cells += cellsIn(layout, fragment.x * tile.width + x, fragment.y * tile.height + y);
    return cells * std::ssize(launch.draw.writes);
}

} // namespace

void followFragment(const Launch& launch, const Options& options, Trace& trace, std::optional<Machine>& kept) {
    const Layout& layout = launch.output();
    const Producer fragment = layout.producerOf(trace.cell);
    trace.invocation = {fragment.x, fragment.y, 0};

    Machine& machine = kept.emplace(launch.main, options, launch.bindings, trace.instructions);
    launch.setUniforms(machine);
    if (!launch.vertex)
        useBuiltinVertexStage(launch, fragment.x, fragment.y, machine);
    else if (!rasterise(launch, fragment.x, fragment.y, machine))
        return;

    const Global output = colourTarget(launch, layout.tile ? fragment.target : static_cast<int>(launch.write));
    const ChannelRange range = ChannelRange::of(layout, trace.cell);
    machine.watchedAddress = output.address + range.first;
    machine.journal.counts.cells = cellsOfFragment(launch, fragment);
    Invocation invocation(machine, 0);
    if (invocation.run() == Invocation::Stop::Discarded) {
        trace.discardLine = launch.main.source.originOf(invocation.lastLine()).line;
        machine.discardedFor = invocation.control();
        return;
    }
    const std::span<const Value> channels = invocation.global(output);
    if (std::ranges::count(channels.subspan(range.first, range.count), unassigned, &Value::flow) == 0)
        std::ranges::copy(channels,
                          machine.written.emplace(Written{.textLine = invocation.watchedLine()}).channels.begin());
}

} // namespace texelbench::trace
