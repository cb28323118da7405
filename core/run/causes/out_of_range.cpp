#include "core/run/causes/causes.h"

namespace texelbench::causes {

std::optional<Finding> findOutOfRange(const Mismatch& mismatch) {
    const std::optional<trace::Event> event = mismatch.sharedEvent({trace::Event::Kind::OutOfRange});
    if (!event)
        return std::nullopt;
    return Finding{event->message + " The wrong cells use what it finds there: check the bounds of the loop or the "
                                    "offset, or handle the edge.",
                   event->line};
}

} // namespace texelbench::causes
