#include "core/trace/machine/channels.h"
#include "core/trace/machine/invocation.h"

#include <fmt/format.h>

#include <algorithm>
#include <cfloat>
#include <cmath>

namespace texelbench::trace {
namespace {

/// Hardware places a coordinate to 1/256 of a texel.
constexpr double subtexel = 1.0 / 256;

int texelNumber(double position) {
    return std::isnan(position) ? 0 : static_cast<int>(std::clamp(std::floor(position), -0x1p30, 0x1p30));
}

bool holds(Extent extent, int x, int y) {
    return x >= 0 && x < extent.width && y >= 0 && y < extent.height;
}

std::string outside(const Binding& binding, const Read& read) {
    const Extent extent = binding.layout.extent();
    const bool column = read.col < 0 || read.col >= extent.width;
    const bool plain = binding.layout.format->cellsPerTexel == 1 && binding.layout.foldWidth == 0;
    const std::string axis = fmt::format("{}{}", plain ? "" : "texel ", column ? "column" : "row");
    const int last = (column ? extent.width : extent.height) - 1;
    return fmt::format("reads {} {} of {}, which has {}.", axis, column ? read.col : read.row, binding.name,
                       last == 0 ? fmt::format("only {} 0", axis) : fmt::format("{}s 0 to {}", axis, last));
}

} // namespace

void Invocation::lookUp(const Instruction& in) {
    const Lookup& lookup = module_.lookups[in.detail];
    const auto inputIndex = static_cast<size_t>(registers_[lookup.texture].number);
    const Binding& binding = machine_.bindings.at(inputIndex);
    const Extent extent = binding.layout.extent();
    Value* result = &registers_[in.result];
    if (lookup.kind == Lookup::Kind::Store)
        return storeTexel(in, lookup);

    const Value &x = registers_[lookup.x], &y = registers_[lookup.y], &level = registers_[lookup.level];
    const Value &offsetX = registers_[lookup.offsetX], &offsetY = registers_[lookup.offsetY];
    Value place{.error = x.error + y.error + offsetX.error + offsetY.error};
    place.flow = journal_.join(journal_.join(x.flow, y.flow), journal_.join(offsetX.flow, offsetY.flow));
    if (lookup.kind == Lookup::Kind::Size) {
        result[0] = Value::exactly(extent.width);
        result[1] = Value::exactly(extent.height);
    } else if (!binding.texels.data) {
        throw CannotFollow(fmt::format("{} loads from {}, which this pass writes. What it holds then depends on the order "
                                       "of the work groups.",
                                       module_.place(in.line), binding.name));
    } else if (lookup.kind == Lookup::Kind::Fetch) {
        fetch(in, lookup, result);
    } else {
        const std::array axes{
            Axis{x.number * extent.width, 1.0 * x.error * extent.width, extent.width, texelNumber(offsetX.number)},
            Axis{y.number * extent.height, 1.0 * y.error * extent.height, extent.height, texelNumber(offsetY.number)}};
        const Read read{.inputIndex = inputIndex, .coordinate = std::array{x.number, y.number}};
        if (lookup.kind == Lookup::Kind::Gather || binding.sampling.linear)
            sampleFour(in, read, axes, result);
        else
            sampleNearest(in, read, axes, result);
        place.error = std::isfinite(x.number + y.number) ? offsetX.error + offsetY.error : HUGE_VALF;
    }

    if (level.number != 0) {
        place.error = HUGE_VALF;
        raise(Event::Kind::Undefined, in, place, [&] {
            return fmt::format("asks for level {} of {}, which has only level 0. The last argument should be 0.",
                               level.number, binding.name);
        });
    }
    journal_.counts.fetches += own_ && lookup.kind != Lookup::Kind::Size ? 1 : 0;
    Flow last = 0, joined = place.flow; // The channels of a texel share one Flow.
    for (Value& channel : std::span(result, lookup.kind == Lookup::Kind::Size ? 2 : 4)) {
        if (channel.flow != last)
            joined = journal_.join(last = channel.flow, place.flow);
        channel.flow = joined;
        channel.error += place.error > 0 ? HUGE_VALF : 0;
    }
}

std::array<Value, 4> Invocation::readTexel(const Instruction& in, Read read, bool complain) {
    const Binding& binding = machine_.bindings[read.inputIndex];
    const Extent extent = binding.layout.extent();
    read.inRange = holds(extent, read.col, read.row);
    read.edgeMeant = binding.sampling.edge != kernel::Edge::Unstated;
    read.byNeighbour = !own_;
    Value source{.flow = journal_.noteRead(read, in.line)};
    if (!read.inRange && complain && !(read.edgeMeant && read.coordinate))
        raise(Event::Kind::OutOfRange, in, source, [&] { return outside(binding, read); }, read.edgeMeant);

    std::array<Value, 4> values;
    if (!read.inRange && !read.coordinate) { // Most drivers give zero, and none has to.
        values.fill({0, 0, HUGE_VALF, source.flow});
        return values;
    }
    const auto inside = [&](int at, int size) {
        return binding.sampling.edge == kernel::Edge::Wrap ? (at % size + size) % size : std::clamp(at, 0, size - 1);
    };
    const Channels channels = channelsOf(binding.texels, inside(read.col, extent.width), inside(read.row, extent.height));
    const bool bytes = binding.layout.format->storage.scalar == Scalar::Unorm8;
    for (size_t i = 0; i < values.size(); ++i) {
        const bool denormal = channels[i] != 0 && std::abs(channels[i]) < FLT_MIN;
        values[i] = bytes ? machine_.real(channels[i], channels[i] * floatUlp)
                          : Value{channels[i], channels[i], denormal ? FLT_MIN : 0};
        values[i].flow = source.flow;
    }
    return values;
}

void Invocation::fetch(const Instruction& in, const Lookup& lookup, Value* result) {
    const Read read{.inputIndex = static_cast<size_t>(registers_[lookup.texture].number),
                    .row = texelNumber(registers_[lookup.y].number + registers_[lookup.offsetY].number),
                    .col = texelNumber(registers_[lookup.x].number + registers_[lookup.offsetX].number)};
    std::ranges::copy(readTexel(in, read, true), result);
}

void Invocation::sampleNearest(const Instruction& in, Read read, const std::array<Axis, 2>& axes, Value* result) {
    const bool wraps = machine_.bindings[read.inputIndex].sampling.edge == kernel::Edge::Wrap;
    bool doubtful = false;
    for (const Axis& axis : axes) {
        const double border = std::round(axis.texels), distance = std::abs(axis.texels - border);
        // Past the edge, clamping makes the two sides of a border one texel.
        const bool matters = axis.size > 1 && (wraps || (border + axis.offset > 0 && border + axis.offset < axis.size));
        read.onBorder = read.onBorder || (matters && distance < subtexel / 2);
        doubtful = doubtful || axis.error >= 0.5 || (matters && distance < subtexel + axis.error);
    }
    read.col = texelNumber(axes[0].texels) + axes[0].offset;
    read.row = texelNumber(axes[1].texels) + axes[1].offset;
    for (const Value& channel : readTexel(in, read, true))
        (*result++ = channel).error += doubtful ? HUGE_VALF : 0;
}

/// The four texels around the coordinate: blended, or one channel of each.
void Invocation::sampleFour(const Instruction& in, const Read& read, const std::array<Axis, 2>& axes, Value* result) {
    const Lookup& lookup = module_.lookups[in.detail];
    const bool gather = lookup.kind == Lookup::Kind::Gather;
    std::array<int, 2> first{};
    std::array<double, 2> share{};
    bool beyond = false, atCentre = false;
    for (size_t i = 0; i < axes.size(); ++i) {
        const Axis& axis = axes[i];
        first[i] = texelNumber(axis.texels - 0.5) + axis.offset;
        share[i] = std::isfinite(axis.texels) ? axis.texels - 0.5 - std::floor(axis.texels - 0.5) : 0;
        beyond = beyond || axis.texels + axis.offset < 0 || axis.texels + axis.offset > axis.size;
        atCentre = atCentre || std::min(share[i], 1 - share[i]) < subtexel + axis.error;
    }

    std::fill_n(result, 4, Value{});
    Channels largest{};
    constexpr std::array<std::array<int, 2>, 4> gatherOrder{{{0, 1}, {1, 1}, {1, 0}, {0, 0}}};
    for (size_t corner = 0; corner < gatherOrder.size(); ++corner) {
        const auto [right, up] = gatherOrder[corner];
        const double weight = (right ? share[0] : 1 - share[0]) * (up ? share[1] : 1 - share[1]);
        if (!gather && weight == 0)
            continue;
        Read one = read;
        one.col = first[0] + right;
        one.row = first[1] + up;
        one.onBorder = gather && atCentre;
        // Blending in the outer half texel leans on the clamp, but its coordinate is still inside the texture.
        const std::array<Value, 4> texel = readTexel(in, one, gather || beyond);
        if (gather)
            (result[corner] = texel.at(texelNumber(registers_[lookup.channel].number))).error += atCentre ? HUGE_VALF : 0;
        for (size_t i = 0; i < texel.size() && !gather; ++i) {
            result[i].shadow += weight * texel[i].shadow;
            result[i].flow = i == 0 ? journal_.join(result[0].flow, texel[0].flow) : result[0].flow;
            largest[i] = std::max(largest[i], std::abs(texel[i].number));
        }
    }
    const double slack = 4 * subtexel + 2 * (axes[0].error + axes[1].error);
    for (size_t i = 0; i < largest.size() && !gather; ++i) {
        const Flow flow = result[i].flow;
        (result[i] = machine_.real(result[i].shadow, std::isfinite(slack) ? largest[i] * slack : HUGE_VAL)).flow = flow;
    }
}

void Invocation::storeTexel(const Instruction& in, const Lookup& lookup) {
    const auto image = static_cast<size_t>(registers_[lookup.texture].number);
    const Value &x = registers_[lookup.x], &y = registers_[lookup.y];
    const int column = texelNumber(x.number), row = texelNumber(y.number);
    if (own_)
        journal_.counts.cells += cellsIn(machine_.bindings[image].layout, column, row);
    if (x.error + y.error > 0 && machine_.doubtfulLine == 0)
        machine_.doubtfulLine = in.line;
    if (image != machine_.watchedImage || column != machine_.watchedTexel.x || row != machine_.watchedTexel.y)
        return;

    Written& written = machine_.written.emplace(Written{.textLine = in.line, .invocation = index_});
    const Flow cause = journal_.join(control_, journal_.join(x.flow, y.flow));
    for (size_t i = 0; i < lookup.stored.size(); ++i) {
        written.channels.at(i) = registers_[lookup.stored[i]];
        written.channels[i].flow = journal_.join(written.channels[i].flow, cause);
    }
}

} // namespace texelbench::trace
