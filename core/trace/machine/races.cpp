#include "core/trace/machine/invocation.h"

#include <fmt/format.h>

#include <cmath>

/// Between two barriers invocations run in any order, so one may not use a place that another changes. The tracer runs
/// them in turn, and looks at each load and store for one of the other kind that came before it.
namespace texelbench::trace {

void Invocation::noteSharedLoad(const Instruction& in, size_t slot, Value& value) {
    SharedUse& use = machine_.sharedUses[slot];
    const bool atomic = module_.accesses[in.detail].atomic;
    if (use.store.races(machine_.phase, index_, atomic)) {
        value.error = HUGE_VALF;
        raise(Event::Kind::Undefined, in, value, [&] {
            const int line = module_.source.originOf(use.store.line).line;
            return fmt::format("reads {}, which another invocation writes on line {} with no barrier() between the "
                               "two, so it may get the old value or the new. Call barrier() between them.",
                               partName(in), line);
        });
    }
    if (use.load.phase == machine_.phase && use.load.invocation == machine_.followed && !own_)
        return; // The followed invocation's matters most.
    use.load = {machine_.phase, index_, in.line, atomic};
    use.loaded = journal_.fork(value.flow);
    if (value.number != 0 || value.flow != 0) // Padding stays a plain zero, which masks what it multiplies.
        value.flow = use.loaded;
}

void Invocation::noteSharedStore(const Instruction& in, size_t slot, Value& value) {
    SharedUse& use = machine_.sharedUses[slot];
    const bool atomic = module_.accesses[in.detail].atomic, changes = machine_.shared[slot].number != value.number;
    if (changes && use.load.races(machine_.phase, index_, atomic))
        journal_.noteEventBehind(use.loaded, Event::Kind::Undefined, in, [&] {
            return fmt::format("writes {}, which another invocation may still have to read on line {}. Call "
                               "barrier() between them.",
                               partName(in), module_.source.originOf(use.load.line).line);
        });
    if (changes && use.store.races(machine_.phase, index_, atomic)) {
        value.error = HUGE_VALF;
        raise(Event::Kind::Undefined, in, value, [&] {
            return fmt::format("writes {}, as other invocations do at the same time, so any one of them may win. Give "
                               "each its own element, or use an atomic function.",
                               partName(in));
        });
    }
    use.store = {machine_.phase, index_, in.line, atomic};
}

} // namespace texelbench::trace
