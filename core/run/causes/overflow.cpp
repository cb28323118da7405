#include "core/run/causes/causes.h"

#include <fmt/format.h>

#include <cmath>

namespace texelbench::causes {
namespace {

/// An infinity is often harmless, as in 1 / (1 + exp(x)). It is to blame if it shows, or if float64 does better.
bool infinityIsToBlame(const Mismatch& mismatch) {
    const Cell cell = mismatch.wrong.front();
    if (!std::isfinite(mismatch.got[cell]))
        return true;
    const auto wide = mismatch.witness.inFloat64(cell);
    return wide && mismatch.verdict.accepts(cell, wide->value);
}

/// What right cells have too is part of the method.
bool isAbsentFromRightCells(const Mismatch& mismatch, const trace::Event& suspect) {
    return std::ranges::none_of(mismatch.firstRight(4), [&](Cell cell) {
        return std::ranges::any_of(mismatch.witness.eventsBehind(cell), [&](const trace::Event& event) {
            return event.kind == suspect.kind && event.line == suspect.line;
        });
    });
}

} // namespace

std::optional<Finding> findAnswerTooLarge(const Mismatch& mismatch) {
    const Format& format = mismatch.format();
    const auto outside = [&](Cell cell) {
        const double value = mismatch.verdict.expected[cell] - mismatch.texels.layout.centre;
        return std::isfinite(value) && (value < format.range.lowest || value > format.range.highest);
    };
    // Near the end of the range, a cell that still fits may be wrong too.
    if (!outside(mismatch.wrong.front()) ||
        4 * std::ranges::count_if(mismatch.wrong, outside) < 3 * std::ssize(mismatch.wrong))
        return std::nullopt;
    return Finding{fmt::format("The right answer does not fit the output: {} holds {:.10g} to {:.10g}. {}", format.name,
                               format.range.lowest, format.range.highest, format.remedy)};
}

std::optional<Finding> findOverflow(const Mismatch& mismatch) {
    using enum trace::Event::Kind;
    if (const auto event = mismatch.sharedEvent({FloatOverflow}); event && infinityIsToBlame(mismatch))
        return Finding{event->message, event->line};
    if (const auto event = mismatch.sharedEvent({Clamped});
        event && mismatch.witness.subject().matrices().size() > 1 && isAbsentFromRightCells(mismatch, *event))
        return Finding{event->message + " Give that pass another format, or scale its values.", event->line};
    // A uint wraps on purpose in a hash, so it takes right cells that do not to show that this is no hash.
    if (const auto event = mismatch.sharedEvent({IntegerOverflow}, mismatch.right.size() >= 2);
        event && isAbsentFromRightCells(mismatch, *event))
        return Finding{event->message + " Divide or reduce earlier, or compute in floats.", event->line};
    return std::nullopt;
}

} // namespace texelbench::causes
