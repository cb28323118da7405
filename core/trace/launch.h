#pragma once

#include "core/plan/planner.h"
#include "core/trace/machine/machine.h"

namespace texelbench::trace {

/// The last draw of a pass, compiled for the tracer.
struct Launch {
    const plan::UserShaders& shaders;
    const plan::Program& program;
    const plan::Draw& draw;
    const Module& main;
    const Module* vertex = nullptr;
    std::vector<Binding> bindings; ///< The draw's reads, and then its writes.
    size_t write = 0;              ///< Which of those holds the traced matrix.

    const Layout& output() const { return bindings[draw.reads.size() + write].input.layout; }
    /// Gives a machine the draw's uniforms, samplers and images.
    void setUniforms(Machine& machine) const;
};

/// The channels of a texel that make up one of its cells.
struct ChannelRange {
    int first = 0, count = 1;

    static ChannelRange of(const Layout& layout, Cell cell);
};

/// Each runs the shader for Trace::cell. It leaves the machine in `machine`, even if it throws CannotFollow, with
/// Machine::written set unless the cell is unwritten.
void followFragment(const Launch& launch, const Options& options, Trace& trace, std::optional<Machine>& machine);
void followWorkGroup(const Launch& launch, const Options& options, Trace& trace, std::optional<Machine>& machine);

void setFragCoord(Machine& machine, int x, int y, const Value& depth, const Value& inverseW);

/// Decodes the value, and holds it against the GPU's texels.
void conclude(Trace& trace, const Machine& machine, const Texels& gpu);

} // namespace texelbench::trace
