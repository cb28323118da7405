#include "core/trace/launch.h"
#include "core/trace/machine/channels.h"
#include "core/trace/machine/invocation.h"

#include <algorithm>
#include <cmath>
#include <deque>

namespace texelbench::trace {
namespace {

struct Vertex {
    Invocation invocation;
    double x = 0, y = 0, z = 0, w = 1; ///< In the window.
};

using Weights = std::array<double, 3>;

void setAttributes(const Launch& launch, Machine& machine, Index vertex) {
    const auto set = [&](const std::string& name, const Channels& c) { machine.set(name, {c[0], c[1], c[2], c[3]}); };
    machine.set("gl_VertexID", {static_cast<double>(vertex)});
    machine.set("gl_InstanceID", {0.0});
    set(launch.program.cornerAttribute, {vertex % 2 == 0 ? -1.0 : 1.0, vertex < 2 ? -1.0 : 1.0, 0, 1});
    for (size_t i = 0; i < launch.draw.reads.size(); ++i) {
        const plan::Read& read = launch.draw.reads[i];
        const Binding& binding = launch.bindings[i];
        Channels attribute{0, 0, 0, 1};
        for (int component = 0; component < read.components; ++component) {
            const TexelPart at =
                binding.input.layout.texelOf(binding.input.layout.shape.cellAt(vertex * read.components + component));
            attribute.at(component) = channelsOf(binding.texels, at.x, at.y).at(at.part);
        }
        if (read.via == plan::Read::Via::Attribute)
            set(read.name, attribute);
    }
}

Vertex runVertex(const Launch& launch, Machine& machine, Index index) {
    setAttributes(launch, machine, index);
    Vertex vertex{{machine, 0}};
    vertex.invocation.run();
    const auto position = machine.module.globals.find("gl_Position");
    const std::span<const Value> clip = position == machine.module.globals.end()
                                            ? std::span<const Value>()
                                            : vertex.invocation.global(position->second);
    if (clip.empty() || !(clip[3].number > 0 && std::abs(clip[2].number) <= clip[3].number))
        throw CannotFollow("A vertex has no position, or lies outside the depth range, and the tracer does not clip.");
    const Extent grid = launch.output().grid();
    vertex.w = clip[3].number;
    vertex.x = (clip[0].number / vertex.w + 1) / 2 * grid.width;
    vertex.y = (clip[1].number / vertex.w + 1) / 2 * grid.height;
    vertex.z = (clip[2].number / vertex.w + 1) / 2;
    return vertex;
}

std::optional<Weights> weightsWithin(const std::array<const Vertex*, 3>& corners, double x, double y) {
    Weights weights{};
    for (size_t i = 0; i < 3; ++i) {
        const Vertex &from = *corners[(i + 1) % 3], &to = *corners[(i + 2) % 3];
        weights[i] = (to.x - from.x) * (y - from.y) - (to.y - from.y) * (x - from.x);
    }
    const double area = weights[0] + weights[1] + weights[2];
    for (double& weight : weights)
        weight /= area;
    return std::ranges::all_of(weights, [](double weight) { return weight >= 0; }) ? std::optional(weights)
                                                                                   : std::nullopt;
}

void interpolate(const Launch& launch, const std::array<const Vertex*, 3>& corners, const Weights& weights,
                 Machine& fragment) {
    // A rasteriser moves each vertex to a 256th of a pixel, which changes nothing for those on whole pixels.
    const bool snapped = std::ranges::any_of(corners, [](const Vertex* corner) {
        return corner->x != std::round(corner->x) || corner->y != std::round(corner->y);
    });
    for (const glsl::Variable* input : launch.shaders.main.structure.with(glsl::StorageClass::In)) {
        const auto output = launch.vertex->globals.find(input->name);
        if (output == launch.vertex->globals.end() || input->layout.contains("location"))
            continue;
        const std::span<const Value> last = corners[2]->invocation.global(output->second);
        std::vector<Value> values(last.begin(), last.end());
        for (size_t k = 0; k < values.size(); ++k) {
            double sum = 0, total = 0, error = 0;
            bool assigned = true;
            for (size_t i = 0; i < 3; ++i) {
                const Value& value = corners[i]->invocation.global(output->second)[k];
                const double weight = weights[i] / (input->qualifiers.contains("noperspective") ? 1 : corners[i]->w);
                sum += weight * value.number;
                total += weight;
                error += value.error + std::abs(value.number) * (snapped ? 0x1p-8 : 2 * floatUlp);
                assigned = assigned && value.flow != unassigned;
            }
            if (!input->qualifiers.contains("flat"))
                values[k] = fragment.real(sum / total, error);
            values[k].flow = assigned ? 0 : unassigned;
            values[k].blamed = 0;
        }
        fragment.set(input->name, values);
    }
}

} // namespace

bool rasterise(const Launch& launch, int x, int y, Machine& fragment) {
    constexpr Index mostVertices = 4096;
    const kernel::Primitive primitive = launch.program.primitive;
    if (launch.program.additive || primitive == kernel::Primitive::Points || primitive == kernel::Primitive::Lines ||
        launch.draw.vertices > mostVertices)
        throw CannotFollow(
            "This pass scatters: its vertex stage decides which fragments land on a cell, and there may be "
            "many. The tracer follows up to 4,096 vertices of triangles, without 'add'.");

    Options quiet = fragment.options;
    quiet.recordSteps = false;
    Machine machine(*launch.vertex, quiet, launch.bindings, fragment.spent);
    launch.setUniforms(machine);
    std::deque<Vertex> vertices;
    for (Index index = 0; index < launch.draw.vertices; ++index)
        vertices.push_back(runVertex(launch, machine, index));

    const size_t stride = primitive == kernel::Primitive::Strip ? 1 : 3;
    for (size_t end = vertices.size() / stride * stride; end >= 3; end -= stride) { // The last to be drawn stays.
        const std::array<const Vertex*, 3> corners{&vertices[end - 3], &vertices[end - 2], &vertices[end - 1]};
        const std::optional<Weights> weights = weightsWithin(corners, x + 0.5, y + 0.5);
        if (!weights)
            continue;
        double depth = 0, inverseW = 0;
        for (size_t i = 0; i < 3; ++i) {
            depth += (*weights)[i] * corners[i]->z;
            inverseW += (*weights)[i] / corners[i]->w;
        }
        fragment.set("gl_FragCoord",
                     std::vector{Value::exactly(x + 0.5), Value::exactly(y + 0.5), fragment.real(depth, floatUlp),
                                 fragment.real(inverseW, inverseW * floatUlp)});
        interpolate(launch, corners, *weights, fragment);
        return true;
    }
    return false;
}

} // namespace texelbench::trace
