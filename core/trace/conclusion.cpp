#include "core/trace/launch.h"
#include "core/trace/machine/channels.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace texelbench::trace {
namespace {

bool sameNumber(double a, double b) {
    return a == b || (std::isnan(a) && std::isnan(b));
}

bool holdsFloats(const Layout& layout) {
    const Scalar scalar = layout.format->storage.scalar;
    return scalar == Scalar::Float32 || scalar == Scalar::Float16;
}

/// Whether a right GPU could have stored `stored` where the tracer has `value`.
bool couldStore(double stored, const Value& value, Scalar scalar) {
    const double error = std::isfinite(value.error) ? value.error : 0;
    if (scalar == Scalar::Unorm8)
        return std::abs(stored - std::fmin(std::fmax(value.number, 0), 1)) <= error + 0.6 / 255;
    const double rounding = scalar == Scalar::Float16 ? std::max(std::abs(value.number) * 0x1p-10, 0x1p-14) : 0;
    return sameNumber(stored, value.number) || std::abs(stored - value.number) <= error + rounding;
}

std::optional<LostDigits> lostDigitsOf(const Value& value, const Module& module) {
    const double lost =
        std::abs(value.number - value.shadow) / std::max(std::abs(value.number), std::abs(value.shadow));
    if (value.blamed == 0 || !(lost > 0))
        return std::nullopt;
    const auto digits = [](double factor) { return std::log10(std::clamp(factor, 1.0, 2 / floatUlp)); };
    return LostDigits{module.source.originOf(value.blamed).line, digits(value.loss), digits(lost * 2 / floatUlp)};
}

void noteClamping(Trace& trace, std::span<const Value> written, const Layout& layout) {
    const Scalar scalar = layout.format->storage.scalar;
    const auto outside = std::ranges::find_if(written, [&](const Value& value) {
        return scalar == Scalar::Unorm8
                   ? !(std::abs(value.number - 0.5) <= 0.5 + 0.5 / 255)
                   : scalar == Scalar::Float16 && std::isfinite(value.number) && std::abs(value.number) >= 65520;
    });
    if (outside == written.end())
        return;
    trace.events.push_back({Event::Kind::Clamped, trace.outputLine,
                            fmt::format("Line {} writes {:.7g}, but {} {} holds only {}.", trace.outputLine,
                                        outside->number, scalar == Scalar::Unorm8 ? "a channel of" : "the format",
                                        layout.format->name, scalar == Scalar::Unorm8 ? "0 to 1" : "±65,504"),
                            true});
}

void explainDisagreement(Trace& trace, const Machine& machine, const Layout& layout, bool unbounded) {
    const auto undefined = std::ranges::find_if(trace.events, [](const Event& event) {
        return event.reachesOutput && event.kind != Event::Kind::IntegerDivision &&
               event.kind != Event::Kind::IntegerOverflow;
    });
    const bool excused =
        unbounded || machine.doubtfulLine != 0 || !machine.excuse.empty() || undefined != trace.events.end();
    const auto text = [&](double value) { return numberText(value, layout.format->writeNumber); };
    trace.agreement = excused ? Agreement::Unpredictable : Agreement::Differs;
    trace.disagreement = fmt::format("The tracer {}, and the GPU gave {}. ",
                                     trace.unwritten ? "finds this cell unwritten" : "computes " + text(trace.value),
                                     text(trace.gpuValue));
    if (!excused)
        trace.disagreement += trace.workGroup ? "Look for two invocations that both store this cell."
                                              : "Rounding does not explain that, so do not rely on this trace.";
    else if (undefined != trace.events.end())
        trace.disagreement += "Drivers may differ here. " + undefined->message;
    else if (!machine.excuse.empty())
        trace.disagreement += machine.excuse;
    else if (const auto read =
                 std::ranges::find_if(trace.reads, [](const Read& r) { return r.onBorder && r.reachesOutput; });
             read != trace.reads.end())
        trace.disagreement +=
            fmt::format("Line {} reads {} on the border between two texels, where drivers differ. Add "
                        "half a texel to the coordinate.",
                        read->line, read->input);
    else if (machine.doubtfulLine != 0)
        trace.disagreement += fmt::format("{} makes a choice that another rounding could turn the other way.",
                                          machine.module.place(machine.doubtfulLine));
    else
        trace.disagreement += "The value passes through an infinity, a NaN or a step that rounding can tip, where "
                              "drivers may differ.";
}

} // namespace

void conclude(Trace& trace, const Machine& machine, const Texels& gpu) {
    const Layout& layout = gpu.layout;
    const bool compared = !machine.options.float64;
    if (!machine.written) {
        trace.unwritten = true;
        if (compared && std::isnan(trace.gpuValue))
            trace.agreement = Agreement::Same;
        else if (compared && (holdsFloats(layout) || trace.matrix == "result")) // Elsewhere a fill looks like a number.
            explainDisagreement(trace, machine, layout, false);
        return;
    }

    const TexelPart texel = layout.texelOf(trace.cell);
    const ChannelRange range = ChannelRange::of(layout, trace.cell);
    const std::span<const Value> own = std::span(machine.written->channels).subspan(range.first, range.count);
    std::ranges::transform(machine.written->channels, trace.channels.begin(), &Value::number);
    trace.outputLine = machine.module.source.originOf(machine.written->textLine).line;
    trace.value = decode(texelFrom(trace.channels, layout))(0, texel.part);
    noteClamping(trace, own, layout);
    if (machine.options.findLostDigits && !layout.format->integer)
        trace.lostDigits = lostDigitsOf(own.front(), machine.module);
    if (!compared) {
        if (holdsFloats(layout))
            trace.value = layout.centre + own.front().number + (own.size() > 1 ? own[1].number : 0);
        return;
    }

    const Channels stored = channelsOf(gpu, texel.x, texel.y);
    bool within = true, unbounded = false;
    for (int i = 0; i < range.count; ++i) {
        within = within && couldStore(stored.at(range.first + i), own[i], layout.format->storage.scalar);
        unbounded = unbounded || !std::isfinite(own[i].error);
    }
    // Packing a float into bytes ends its bound, as does a close choice, so there the decoded numbers have to be close.
    const bool boundless = !layout.format->integer && (range.count > 1 || unbounded || machine.doubtfulLine != 0);
    const bool close = std::abs(trace.value - trace.gpuValue) <= 1e-5 * std::abs(trace.value - layout.centre);
    if (sameNumber(trace.value, trace.gpuValue))
        trace.agreement = Agreement::Same;
    else if (within || (boundless && close))
        trace.agreement = Agreement::WithinRounding;
    else
        explainDisagreement(trace, machine, layout, unbounded);
}

} // namespace texelbench::trace
