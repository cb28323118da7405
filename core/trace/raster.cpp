#include "core/trace/raster.h"

#include "core/base/text.h"
#include "core/trace/machine/channels.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace texelbench::trace {
namespace {

/// A rasteriser moves each vertex to the nearest 256th of a pixel.
constexpr double subpixel = 1.0 / 256;
/// Off the centre by a hair, so that a fragment on the edge between two primitives belongs to one.
constexpr double sampleX = 0.5 + 1e-7, sampleY = 0.5 + 3e-9;
constexpr Index costOfVertex = 40; ///< Beside its instructions.

Options withoutRecords(Options options) {
    options.maxReads = 0;
    return options;
}

} // namespace

Raster::Raster(const Launch& launch, int x, int y, Machine& fragment)
    : launch_(launch), fragment_(fragment), points_(launch.program.primitive == kernel::Primitive::Points),
      quiet_(withoutRecords(fragment.options)), vertices_(*launch.vertex, quiet_, launch.bindings, fragment.spent) {
    const Index count = launch.draw.vertices;
    if (launch.program.primitive == kernel::Primitive::Lines)
        throw CannotFollow("This pass draws lines, and drivers differ in which fragments a line covers. The tracer "
                           "follows points and triangles.");
    if ((fragment.spent += count * costOfVertex) > fragment.options.budget) {
        fragment.spent -= count * costOfVertex;
        throw CannotFollow(fmt::format("Any of this pass's {} vertices may land on the cell, which is more than the "
                                       "tracer runs. Trace a smaller size.",
                                       withCommas(count)));
    }

    vertices_.followed = -1;
    launch.setUniforms(vertices_);
    for (Index vertex = 0; vertex < count; ++vertex)
        positions_.push_back(positionOf(runVertex(vertices_, vertex)));

    const Index stride = launch.program.primitive == kernel::Primitive::Triangles ? 3 : 1;
    for (Primitive last = points_ ? 0 : 2; last < count; last += stride)
        if (points_ ? pointCovers(positions_[last], x + sampleX, y + sampleY)
                    : triangleCovers(last, x + sampleX, y + sampleY))
            covering_.push_back(last);
}

Invocation Raster::runVertex(Machine& machine, Index vertex) const {
    machine.set("gl_VertexID", {static_cast<double>(vertex)});
    machine.set("gl_InstanceID", {0.0});
    machine.set(launch_.program.cornerAttribute, {vertex % 2 == 0 ? -1.0 : 1.0, vertex < 2 ? -1.0 : 1.0, 0, 1});
    for (size_t i = 0; i < launch_.draw.reads.size(); ++i) {
        const plan::Read& read = launch_.draw.reads[i];
        if (read.via != plan::Read::Via::Attribute)
            continue;
        const Binding& binding = launch_.bindings[i];
        const Layout& layout = binding.input.layout;
        std::vector<Value> attribute{{}, {}, {}, Value::exactly(1)};
        for (int component = 0; component < read.components; ++component) {
            const TexelPart at = layout.texelOf(layout.shape.cellAt(vertex * read.components + component));
            Value& value = attribute.at(component) = machine.real(channelsOf(binding.texels, at.x, at.y).at(at.part));
            value.number = layout.format->integer ? value.shadow : value.number;
            value.flow = component > 0 && at.part > 0
                             ? attribute[component - 1].flow
                             : machine.journal.noteRead({.inputIndex = i, .row = at.y, .col = at.x});
        }
        machine.set(read.name, attribute);
    }
    Invocation invocation(machine, 0);
    invocation.run();
    return invocation;
}

Raster::Position Raster::positionOf(const Invocation& vertex) const {
    const auto& globals = launch_.vertex->globals;
    const auto position = globals.find("gl_Position");
    if (position == globals.end() || vertex.global(position->second)[0].flow == unassigned)
        throw CannotFollow("The vertex stage leaves gl_Position unassigned, so its vertex could land anywhere.");
    const std::span<const Value> clip = vertex.global(position->second);
    const double w = clip[3].number;
    const auto inside = [&](size_t axis) { return w > 0 && std::abs(clip[axis].number) <= w; };
    if (!points_ && !inside(2))
        throw CannotFollow("A vertex lies outside the depth range, and the tracer does not clip triangles.");
    const Extent grid = launch_.output().grid();
    const double size = launch_.program.setsPointSize ? vertex.global(globals.at("gl_PointSize"))[0].number : 1;
    return {(clip[0].number / w + 1) / 2 * grid.width, (clip[1].number / w + 1) / 2 * grid.height,
            (clip[2].number / w + 1) / 2, inside(2) ? w : 0, std::fmax(size, 1)};
}

bool Raster::pointCovers(const Position& point, double x, double y) {
    const double margin = point.size / 2 - std::max(std::abs(point.x - x), std::abs(point.y - y));
    if (!(point.w > 0 && margin > -subpixel))
        return false;
    const Extent grid = launch_.output().grid();
    if (margin < subpixel)
        fragment_.excuse = "A point lies on the border of this cell, where drivers differ. Aim it at a centre.";
    else if (point.x < 0 || point.x > grid.width || point.y < 0 || point.y > grid.height)
        fragment_.excuse = "A point whose centre is outside the output reaches this cell, and some drivers drop it.";
    return margin > 0;
}

bool Raster::triangleCovers(Primitive triangle, double x, double y) {
    const double least = std::ranges::min(weightsAt(triangle, x, y));
    const Position &a = positions_[triangle - 2], &b = positions_[triangle - 1], &c = positions_[triangle];
    const double span =
        std::max({a.x, b.x, c.x}) - std::min({a.x, b.x, c.x}) + std::max({a.y, b.y, c.y}) - std::min({a.y, b.y, c.y});
    if (std::abs(least) * span < 2 * subpixel)
        fragment_.excuse = "The fragment lies on the edge of a triangle, and drivers differ in which side takes it.";
    return least >= 0;
}

/// Not numbers, if the triangle has no area.
Raster::Weights Raster::weightsAt(Primitive triangle, double x, double y) const {
    Weights weights{};
    for (Index i = 0; i < 3; ++i) {
        const Position &from = positions_[triangle - 2 + (i + 1) % 3], &to = positions_[triangle - 2 + (i + 2) % 3];
        weights[i] = (to.x - from.x) * (y - from.y) - (to.y - from.y) * (x - from.x);
    }
    const double area = weights[0] + weights[1] + weights[2];
    for (double& weight : weights)
        weight = area == 0 ? NAN : weight / area;
    return weights;
}

void Raster::setInputs(Primitive primitive, int x, int y) {
    const std::vector<Index> corners =
        points_ ? std::vector{primitive} : std::vector{primitive - 2, primitive - 1, primitive};
    const Weights weights = points_ ? Weights{1} : weightsAt(primitive, x + 0.5, y + 0.5);
    double depth = 0, inverseW = 0;
    for (size_t i = 0; i < corners.size(); ++i) {
        depth += weights[i] * positions_[corners[i]].z;
        inverseW += weights[i] / positions_[corners[i]].w;
    }
    setFragCoord(fragment_, x, y, fragment_.real(depth, floatUlp), fragment_.real(inverseW, inverseW * floatUlp));
    interpolate(corners, weights);
}

void Raster::interpolate(const std::vector<Index>& corners, const Weights& weights) {
    std::vector<Invocation> ran;
    bool snapped = false; // Which changes nothing for corners on whole pixels.
    for (const Index corner : corners) {
        ran.push_back(runVertex(vertices_, corner));
        const Position& at = positions_[corner];
        snapped = snapped || at.x != std::round(at.x) || at.y != std::round(at.y);
    }
    for (const glsl::Variable* input : launch_.shaders.main.structure.with(glsl::StorageClass::In)) {
        const auto output = launch_.vertex->globals.find(input->name);
        if (output == launch_.vertex->globals.end() || input->layout.contains("location"))
            continue;
        const std::span<const Value> last = ran.back().global(output->second);
        std::vector<Value> values(last.begin(), last.end());
        for (size_t k = 0; k < values.size(); ++k) {
            double sum = 0, total = 0, error = 0;
            bool assigned = true;
            for (size_t i = 0; i < corners.size(); ++i) {
                const Value& value = ran[i].global(output->second)[k];
                const double weight =
                    weights[i] / (input->qualifiers.contains("noperspective") ? 1 : positions_[corners[i]].w);
                sum += weight * value.number;
                total += weight;
                error += value.error + std::abs(value.number) * (snapped ? subpixel : 2 * floatUlp);
                assigned = assigned && value.flow != unassigned;
            }
            if (!points_ && !input->qualifiers.contains("flat"))
                values[k] = fragment_.real(sum / total, error);
            values[k].flow = assigned ? 0 : unassigned;
            values[k].blamed = 0;
        }
        fragment_.set(input->name, values);
    }
}

void Raster::record(std::span<const Primitive> drawn, Trace& trace) const {
    if (!points_)
        return;
    Machine machine(*launch_.vertex, fragment_.options, launch_.bindings, fragment_.spent);
    launch_.setUniforms(machine);
    std::vector<std::string> outputs{"gl_Position"};
    for (const glsl::Variable* input : launch_.shaders.main.structure.with(glsl::StorageClass::In))
        outputs.push_back(input->name);
    Flow flow = 0;
    for (const Primitive point : drawn) {
        const Invocation vertex = runVertex(machine, point);
        for (const std::string& name : outputs)
            if (const auto output = machine.module.globals.find(name); output != machine.module.globals.end())
                for (const Value& value : vertex.global(output->second))
                    flow = machine.journal.join(flow, value.flow < unknowable ? value.flow : 0);
    }
    machine.journal.finish(trace, flow);
}

} // namespace texelbench::trace
