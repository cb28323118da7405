#pragma once

#include "core/trace/subject.h"

#include <map>

namespace texelbench::causes {

/// Traces cells until a budget is spent. The budget counts instructions, so the findings are the same on any machine.
class Witness {
public:
    Witness(const trace::Subject& subject, Index budget, Cancellation cancellation);

    const trace::Subject& subject() const { return subject_; }
    bool halfSpent() const { return 2 * spent_ >= budget_; }

    /// Nothing if the cell cannot be followed to its end with what is left.
    std::optional<trace::Trace> follow(std::string_view matrix, Cell cell, trace::Options options);
    /// A cell of the result as the GPU computes it, without steps. It is traced once. Null as above.
    const trace::Trace* usual(Cell cell);
    /// What a cell of the result depends on, in its own pass and in some of the cells of earlier passes that it read.
    const std::vector<trace::Event>& eventsBehind(Cell cell);

private:
    using Key = std::pair<Index, Index>;

    void gather(const trace::Trace& trace, int& tracesLeft, std::vector<trace::Event>& events);

    const trace::Subject& subject_;
    Index budget_;
    Index spent_ = 0;
    Cancellation cancellation_;
    std::map<Key, std::optional<trace::Trace>> usual_;
    std::map<Key, std::vector<trace::Event>> events_;
};

/// The reads of a few cells are all that is ever looked at, so it keeps no steps and only the first reads.
trace::Options quickOptions();

} // namespace texelbench::causes
