#pragma once

#include "core/trace/code/module.h"
#include "core/trace/trace.h"

namespace texelbench::trace {

/// What happened while a cell was computed, and the graph of which values came from which reads and events.
class Journal {
public:
    Journal(const Module& module, const Options& options) : module_(module), options_(options) {}

    /// That of a value which depends on both.
    Flow join(Flow a, Flow b) { return a == 0 || a == b ? b : b == 0 ? a : addNode(a, b); }

    /// One that depends on the same, and can be told from it.
    Flow fork(Flow a) { return addNode(a, 0); }

    /// Whether it comes from a value that GLSL leaves to the driver.
    bool isUndefined(Flow flow) const { return nodes_[flow].undefined; }
    /// The cell depends on this, whatever becomes of the values.
    void noteDecisive(Flow flow) { decisive_ = join(decisive_, flow); }

    /// Each returns the Flow of whatever comes of it. `own` is false for the other invocations of a work group.
    Flow noteRead(Read read);
    /// `describe` gives the words that follow "Line 12 ", and is not called for every repetition.
    template <class Describe>
    Flow noteEvent(Event::Kind kind, const Instruction& at, bool own, Describe describe, bool meant = false) {
        Site& site = siteOf(kind, at, meant);
        site.own = site.own || own;
        if (site.occurrences.size() < maxOccurrences)
            site.occurrences.emplace_back(addNode(0, 0), module_.place(at.line) + ' ' + describe());
        const Flow flow = site.occurrences.back().first;
        using enum Event::Kind;
        nodes_[flow].undefined = kind == OutOfRange || kind == Undefined || kind == Uninitialised;
        return flow;
    }
    /// An event that is found only after the value that it spoils has been handed on.
    template <class Describe>
    void noteEventBehind(Flow spoilt, Event::Kind kind, const Instruction& at, Describe describe) {
        Site& site = siteOf(kind, at, false);
        if (site.occurrences.size() < maxOccurrences)
            site.occurrences.emplace_back(spoilt, module_.place(at.line) + ' ' + describe());
    }
    void noteStep(const Access& access, std::uint32_t offset, const Value* values, int textLine, Step loop);

    /// Adds its lists to the trace's, given what the cell's value depends on.
    void finish(Trace& trace, Flow output);

    Counts counts;

private:
    /// More than a usual work group has invocations. Later ones count as the last of these.
    static constexpr size_t maxOccurrences = 300;

    struct Node {
        Flow a = 0, b = 0;
        bool undefined = false;
    };
    struct Site {
        Event event;
        bool own = false;
        std::vector<std::pair<Flow, std::string>> occurrences;
    };

    Flow addNode(Flow a, Flow b) {
        nodes_.push_back({a, b, isUndefined(a) || isUndefined(b)});
        return static_cast<Flow>(nodes_.size() - 1);
    }
    Site& siteOf(Event::Kind kind, const Instruction& at, bool meant);
    void appendText(std::string& text, TypeId type, const Value*& values, const Value* end) const;

    const Module& module_;
    const Options& options_;
    std::vector<Node> nodes_{Node{}};
    Flow decisive_ = 0;
    std::vector<Read> reads_;
    std::vector<Flow> readFlows_;
    bool readsCut_ = false;
    std::vector<Step> steps_;
    std::vector<Site> sites_;
    std::map<std::pair<std::uint32_t, Event::Kind>, size_t> siteIndices_;
};

/// In the fewest digits that tell it from its neighbours: in float32, if it is one.
std::string valueText(double number, Base base);

} // namespace texelbench::trace
