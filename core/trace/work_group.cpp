#include "core/trace/launch.h"
#include "core/trace/machine/invocation.h"

#include <algorithm>
#include <list>

namespace texelbench::trace {
namespace {

using Triple = std::array<int, 3>;

/// Looks for the invocation that stores a cell. A shader may store anywhere, so the layout only says where to begin.
class GroupSearch {
public:
    GroupSearch(const Launch& launch, const Options& options, Trace& trace, std::optional<Machine>& machine)
        : launch_(launch), options_(options), trace_(trace), machine_(machine), size_(launch.main.groupSize),
          invocations_(size_[0] * size_[1] * size_[2]), texel_(launch.output().texelOf(trace.cell)) {}

    void run() {
        constexpr size_t mostRegisters = 1 << 23;
        if (cooperates() && launch_.main.registers.size() * invocations_ > mostRegisters)
            throw CannotFollow("The work group has more variables than the tracer can hold. Make it smaller.");

        const Producer home = launch_.output().producerOf(trace_.cell);
        const Extent tile = launch_.output().tileExtent(), grid = launch_.draw.grid;
        const int likely = texel_.y % tile.height % size_[1] * size_[0] + texel_.x % tile.width % size_[0];
        if (!cooperates() && stores(home.x, home.y, likely, true))
            return;
        if (stores(home.x, home.y, likely, false))
            return;
        for (int y = 0; y < grid.height; ++y)
            for (int x = 0; x < grid.width; ++x)
                if ((x != home.x || y != home.y) && stores(x, y, likely, false))
                    return;
        runGroup(home.x, home.y, likely, !cooperates()); // The cell is unwritten: show who should have written it.
    }

private:
    bool cooperates() const { return !launch_.main.shared.empty(); }

    bool stores(int x, int y, int likely, bool alone) {
        runGroup(x, y, likely, alone);
        if (machine_->written && machine_->written->invocation != likely)
            runGroup(x, y, machine_->written->invocation, !cooperates());
        return machine_->written.has_value();
    }

    Triple placeOf(int index) const {
        return {index % size_[0], index / size_[0] % size_[1], index / (size_[0] * size_[1])};
    }

    /// Each invocation runs as far as its next barrier in turn, which is one of the orders that a GPU may take.
    void runGroup(int x, int y, int followed, bool alone) {
        Machine& machine = machine_.emplace(launch_.main, options_, launch_.bindings, trace_.instructions);
        machine.followed = followed;
        machine.watchedImage = launch_.draw.reads.size() + launch_.write;
        machine.watchedTexel = texel_;
        launch_.setUniforms(machine);
        const auto set = [&](const char* name, const Triple& v) {
            machine.set(name, {1.0 * v[0], 1.0 * v[1], 1.0 * v[2]});
        };
        const auto global = [&](const Triple& local) {
            return Triple{x * size_[0] + local[0], y * size_[1] + local[1], local[2]};
        };
        set("gl_NumWorkGroups", {launch_.draw.grid.width, launch_.draw.grid.height, 1});
        set("gl_WorkGroupID", trace_.workGroup.emplace(Triple{x, y, 0}));
        trace_.invocation = global(placeOf(followed));

        std::list<Invocation> waiting;
        const auto ends = [](Invocation& invocation) { return invocation.run() != Invocation::Stop::AtBarrier; };
        for (int index = alone ? followed : 0; index < (alone ? followed + 1 : invocations_); ++index) {
            set("gl_LocalInvocationID", placeOf(index));
            set("gl_GlobalInvocationID", global(placeOf(index)));
            machine.set("gl_LocalInvocationIndex", {1.0 * index});
            if (ends(waiting.emplace_back(machine, index)))
                waiting.pop_back();
        }
        while (!waiting.empty()) {
            ++machine.phase;
            waiting.remove_if(ends);
        }
    }

    const Launch& launch_;
    const Options& options_;
    Trace& trace_;
    std::optional<Machine>& machine_;
    Triple size_;
    int invocations_;
    TexelPart texel_;
};

} // namespace

void followWorkGroup(const Launch& launch, const Options& options, Trace& trace, std::optional<Machine>& machine) {
    GroupSearch(launch, options, trace, machine).run();
}

} // namespace texelbench::trace
