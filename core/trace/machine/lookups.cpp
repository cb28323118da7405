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
    const Extent extent = binding.input.layout.extent();
    const bool column = read.col < 0 || read.col >= extent.width;
    const bool plain = binding.input.layout.format->cellsPerTexel == 1 && binding.input.layout.foldWidth == 0;
    const std::string axis = fmt::format("{}{}", plain ? "" : "texel ", column ? "column" : "row");
    const int last = (column ? extent.width : extent.height) - 1;
    return fmt::format("reads {} {} of {}, which has {}.", axis, column ? read.col : read.row, binding.input.sampler,
                       last == 0 ? fmt::format("only {} 0", axis) : fmt::format("{}s 0 to {}", axis, last));
}

} // namespace

void Invocation::lookUp(const Instruction& in) {
    const TextureUse& use = module_.textureUses[in.detail];
    const Binding& binding = machine_.bindings.at(static_cast<size_t>(registers_[use.texture].number));
    const Extent extent = binding.input.layout.extent();
    Value* result = &registers_[in.result];
    if (use.kind == TextureUse::Kind::Store)
        return storeTexel(in, use);

    const Value &x = registers_[use.x], &y = registers_[use.y], &level = registers_[use.level];
    const Value &offsetX = registers_[use.offsetX], &offsetY = registers_[use.offsetY];
    Value place{.error = x.error + y.error + offsetX.error + offsetY.error};
    place.flow = journal_.join(journal_.join(x.flow, y.flow), journal_.join(offsetX.flow, offsetY.flow));
    if (use.kind == TextureUse::Kind::Size) {
        result[0] = Value::exactly(extent.width);
        result[1] = Value::exactly(extent.height);
    } else if (!binding.texels.data) {
        loadStoredTexel(in, use, result);
    } else {
        readTexture(in, use, result);
        if (use.kind != TextureUse::Kind::Fetch) // Its own error was weighed against the texel's borders.
            place.error = std::isfinite(x.number + y.number) ? offsetX.error + offsetY.error : HUGE_VALF;
    }

    if (level.number != 0) {
        place.error = HUGE_VALF;
        raise(Event::Kind::Undefined, in, place, [&] {
            return fmt::format("asks for level {} of {}, which has only level 0. The last argument should be 0.",
                               level.number, binding.input.sampler);
        });
    }
    journal_.counts.fetches += own_ && use.kind != TextureUse::Kind::Size ? 1 : 0;
    Flow last = 0, joined = place.flow; // The channels of a texel share one Flow.
    for (Value& channel : std::span(result, use.kind == TextureUse::Kind::Size ? 2 : 4)) {
        if (channel.flow != last)
            joined = journal_.join(last = channel.flow, place.flow);
        channel.flow = joined;
        channel.error += place.error > 0 ? HUGE_VALF : 0;
    }
}

std::array<Value, 4> Invocation::readTexel(const Instruction& in, Read read, bool complain) {
    const Binding& binding = machine_.bindings[read.inputIndex];
    const Extent extent = binding.input.layout.extent();
    read.inRange = holds(extent, read.col, read.row);
    read.edgeMeant = binding.sampling.edge != kernel::Edge::Unstated;
    read.byNeighbour = !own_;
    Value source{.flow = journal_.noteRead(read)};
    if (!read.inRange && complain && !(read.edgeMeant && read.coordinate))
        raise(Event::Kind::OutOfRange, in, source,
              [&] { return outside(binding, read) + (read.edgeMeant ? " Only texture() clamps or wraps." : ""); });

    std::array<Value, 4> values;
    if (!read.inRange && !read.coordinate) { // Most drivers give zero, and none has to.
        values.fill({0, 0, HUGE_VALF, source.flow});
        return values;
    }
    const auto inside = [&](int at, int size) {
        return binding.sampling.edge == kernel::Edge::Wrap ? (at % size + size) % size : std::clamp(at, 0, size - 1);
    };
    const Channels channels =
        channelsOf(binding.texels, inside(read.col, extent.width), inside(read.row, extent.height));
    const bool bytes = binding.input.layout.format->storage.scalar == Scalar::Unorm8;
    for (size_t i = 0; i < values.size(); ++i) {
        const bool denormal = channels[i] != 0 && std::abs(channels[i]) < FLT_MIN;
        values[i] = bytes ? machine_.real(channels[i], channels[i] * floatUlp)
                          : Value{channels[i], channels[i], denormal ? FLT_MIN : 0};
        values[i].flow = source.flow;
    }
    return values;
}

void Invocation::readTexture(const Instruction& in, const TextureUse& use, Value* result) {
    Read read{.inputIndex = static_cast<size_t>(registers_[use.texture].number)};
    const Binding& binding = machine_.bindings[read.inputIndex];
    const Extent extent = binding.input.layout.extent();
    const Value &x = registers_[use.x], &y = registers_[use.y];
    const bool normalised = use.kind != TextureUse::Kind::Fetch;
    const double width = normalised ? extent.width : 1, height = normalised ? extent.height : 1;
    Lookup lookup{binding.input.name,
                  module_.source.originOf(in.line).line,
                  extent,
                  normalised,
                  x.number * width + registers_[use.offsetX].number,
                  y.number * height + registers_[use.offsetY].number,
                  normalised && (use.kind == TextureUse::Kind::Gather || binding.sampling.linear)};
    if (machine_.options.alterLookup)
        machine_.options.alterLookup(lookup);

    read.line = lookup.line;
    read.blended = lookup.blends;
    read.col = texelNumber(lookup.x);
    read.row = texelNumber(lookup.y);
    if (normalised)
        read.coordinate = {x.number, y.number};
    const std::array axes{Axis{lookup.x, x.error * width, extent.width},
                          Axis{lookup.y, y.error * height, extent.height}};
    if (!normalised)
        std::ranges::copy(readTexel(in, read, true), result);
    else if (lookup.blends)
        sampleFour(in, read, axes, result);
    else
        sampleNearest(in, read, axes, result);

    if (!machine_.options.alterTexel)
        return;
    Channels channels{};
    std::transform(result, result + channels.size(), channels.begin(), [](const Value& value) { return value.number; });
    machine_.options.alterTexel(lookup, channels);
    for (const double channel : channels) {
        result->number = result->shadow = channel;
        ++result;
    }
}

void Invocation::sampleNearest(const Instruction& in, Read read, const std::array<Axis, 2>& axes, Value* result) {
    const bool wraps = machine_.bindings[read.inputIndex].sampling.edge == kernel::Edge::Wrap;
    bool doubtful = false;
    for (const Axis& axis : axes) {
        const double border = std::round(axis.texels), distance = std::abs(axis.texels - border);
        // Past the edge, clamping makes the two sides of a border one texel.
        const bool matters = axis.size > 1 && (wraps || (border > 0 && border < axis.size));
        read.onBorder = read.onBorder || (matters && distance < subtexel / 2);
        doubtful = doubtful || axis.error >= 0.5 || (matters && distance < subtexel + axis.error);
    }
    for (const Value& channel : readTexel(in, read, true))
        (*result++ = channel).error += doubtful ? HUGE_VALF : 0;
}

/// The four texels around the coordinate: blended, or one channel of each.
void Invocation::sampleFour(const Instruction& in, const Read& read, const std::array<Axis, 2>& axes, Value* result) {
    const TextureUse& use = module_.textureUses[in.detail];
    const bool gather = use.kind == TextureUse::Kind::Gather;
    std::array<int, 2> first{};
    std::array<double, 2> share{};
    bool beyond = false, atCentre = false;
    for (size_t i = 0; i < axes.size(); ++i) {
        const Axis& axis = axes[i];
        first[i] = texelNumber(axis.texels - 0.5);
        share[i] = std::isfinite(axis.texels) ? axis.texels - 0.5 - std::floor(axis.texels - 0.5) : 0;
        beyond = beyond || axis.texels < 0 || axis.texels > axis.size;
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
            (result[corner] = texel.at(texelNumber(registers_[use.channel].number))).error += atCentre ? HUGE_VALF : 0;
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

void Invocation::loadStoredTexel(const Instruction& in, const TextureUse& use, Value* result) {
    const auto number = [&](Register operand) { return texelNumber(registers_[operand].number); };
    const Input& image = machine_.bindings[number(use.texture)].input;
    const auto stored = machine_.storedTexels.find({number(use.texture), number(use.x), number(use.y)});
    if (stored == machine_.storedTexels.end() || stored->second.invocation != index_)
        throw CannotFollow(fmt::format("{} loads a texel of {} that this invocation has not stored. It holds nothing "
                                       "until it is written, and other invocations run in any order.",
                                       module_.place(in.line), image.sampler));
    Channels written{};
    std::ranges::transform(stored->second.channels, written.begin(), &Value::number);
    const Channels held = channelsOf(texelFrom(written, image.layout), 0, 0);
    for (size_t i = 0; i < held.size(); ++i)
        (result[i] = stored->second.channels[i]).number = held[i];
}

void Invocation::storeTexel(const Instruction& in, const TextureUse& use) {
    const auto image = static_cast<size_t>(registers_[use.texture].number);
    const Value &x = registers_[use.x], &y = registers_[use.y];
    const int column = texelNumber(x.number), row = texelNumber(y.number);
    if (own_)
        journal_.counts.cells += cellsIn(machine_.bindings[image].input.layout, column, row);
    if (x.error + y.error > 0 && machine_.doubtfulLine == 0)
        machine_.doubtfulLine = in.line;
    const bool watched =
        image == machine_.watchedImage && column == machine_.watchedTexel.x && row == machine_.watchedTexel.y;
    if (!watched && !module_.loadsImages)
        return;

    Written written{.textLine = in.line, .invocation = index_};
    const Flow cause = journal_.join(control_, journal_.join(x.flow, y.flow));
    for (size_t i = 0; i < use.stored.size(); ++i) {
        written.channels.at(i) = registers_[use.stored[i]];
        written.channels[i].flow = journal_.join(written.channels[i].flow, cause);
    }
    if (module_.loadsImages)
        machine_.storedTexels[{static_cast<int>(image), column, row}] = written;
    if (watched)
        machine_.written = written;
}

} // namespace texelbench::trace
