#include "core/run/causes/causes.h"

#include <fmt/format.h>

namespace texelbench::causes {

std::optional<Finding> findUnwritten(const Mismatch& mismatch) {
    const auto cell = std::ranges::find_if(
        mismatch.wrong, [&](Cell one) { return mismatch.unwritten.contains(one.row * mismatch.got.cols() + one.col); });
    if (cell == mismatch.wrong.end())
        return std::nullopt;
    const trace::Trace* trace = mismatch.witness.usual(*cell);
    if (trace && trace->discardLine > 0)
        return Finding{fmt::format("Line {} discards cells, which leaves them with no value at all, not with zero: "
                                   "assign the value that you mean instead.",
                                   trace->discardLine),
                       trace->discardLine};
    for (const trace::Event& event : mismatch.witness.eventsBehind(*cell))
        if (event.kind == trace::Event::Kind::Uninitialised)
            return Finding{event.message, event.line};
    return Finding{"Some cells were never written: give every cell a value, on every path through the shader."};
}

} // namespace texelbench::causes
