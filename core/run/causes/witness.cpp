#include "core/run/causes/witness.h"

#include <algorithm>

namespace texelbench::causes {

trace::Options quickOptions() {
    return {.recordSteps = false, .maxReads = 10'000};
}

Witness::Witness(const trace::Subject& subject, Index budget, Cancellation cancellation)
    : subject_(subject), budget_(budget), cancellation_(std::move(cancellation)) {}

std::optional<trace::Trace> Witness::follow(std::string_view matrix, Cell cell, trace::Options options) {
    constexpr Index costOfStarting = 2'000;
    if (spent_ >= budget_)
        return std::nullopt;
    options.budget = budget_ - spent_;
    options.cancellation = cancellation_;
    trace::Trace trace = subject_.trace(matrix, cell, options);
    spent_ += trace.instructions + costOfStarting;
    return trace.complete() ? std::optional(std::move(trace)) : std::nullopt;
}

const trace::Trace* Witness::usual(Cell cell) {
    const auto [known, added] = usual_.try_emplace({cell.row, cell.col});
    if (added)
        known->second = follow("result", cell, quickOptions());
    return known->second ? &*known->second : nullptr;
}

const std::vector<trace::Event>& Witness::eventsBehind(Cell cell) {
    const auto [known, added] = events_.try_emplace({cell.row, cell.col});
    if (const trace::Trace* trace = added ? usual(cell) : nullptr) {
        int tracesLeft = 24;
        gather(*trace, tracesLeft, known->second);
    }
    return known->second;
}

void Witness::gather(const trace::Trace& trace, int& tracesLeft, std::vector<trace::Event>& events) {
    for (size_t input = 0; input < trace.inputs.size(); ++input) {
        const trace::Traceable* pass = subject_.find(trace.inputs[input].name);
        if (!pass || pass->name == trace.matrix)
            continue;
        std::vector<Cell> cells;
        for (const trace::Read& read : trace.reads)
            if (read.inputIndex == input && read.inRange && read.reachesOutput)
                if (const std::optional<Cell> cell = pass->layout.cellAt({read.col, read.row}))
                    cells.push_back(*cell);
        // The last comes first: it lies nearest the far edges, over which blocks hang.
        if (cells.size() > 1)
            cells = {cells.back(), cells.front()};
        for (const Cell cell : cells)
            if (const auto earlier = tracesLeft-- > 0 ? follow(pass->name, cell, quickOptions()) : std::nullopt)
                gather(*earlier, tracesLeft, events);
    }
    std::ranges::copy_if(trace.events, std::back_inserter(events), &trace::Event::reachesOutput);
}

} // namespace texelbench::causes
