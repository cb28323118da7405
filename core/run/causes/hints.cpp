#include "core/run/causes/causes.h"
#include "core/run/causes/proportion.h"

#include <fmt/format.h>

#include <cmath>

namespace texelbench::causes {

std::optional<Finding> findIntegerDivision(const Mismatch& mismatch) {
    const std::optional<trace::Event> event = mismatch.sharedEvent({trace::Event::Kind::IntegerDivision});
    if (!event || event->included)
        return std::nullopt;
    return Finding{event->message + " That may be the cause.", event->line};
}

std::optional<Finding> findPlainDifference(const Mismatch& mismatch) {
    if (!mismatch.beyondChance(mismatch.wrong, 3))
        return std::nullopt;
    const double first = mismatch.got(0, 0);
    if (mismatch.holdsEverywhere([&](Cell cell) { return mismatch.got[cell] == first; }))
        return Finding{fmt::format("Every cell is {}: select one, or trace it, to see where the inputs drop out.",
                                   numberText(first, mismatch.format().writeNumber))};
    if (const std::optional<double> offset = commonOffset(mismatch))
        return Finding{fmt::format("Every cell is {:.5g} too {}: look at the constants, and at what a sum starts from.",
                                   std::abs(*offset), *offset > 0 ? "high" : "low")};
    return std::nullopt;
}

} // namespace texelbench::causes
