#include "core/trace/machine/journal.h"

#include "core/matrix/number_text.h"

#include <algorithm>

namespace texelbench::trace {
namespace {

template <class Item>
void append(std::vector<Item>& list, std::vector<Item>& more) {
    if (list.empty())
        list.swap(more);
    std::ranges::move(more, std::back_inserter(list));
}

} // namespace

std::string valueText(double number, Base base) {
    if (base == Base::Bool)
        return number != 0 ? "true" : "false";
    if (!isReal(base))
        return std::to_string(static_cast<std::int64_t>(number));
    return numberText(number,
                      base == Base::Float && static_cast<float>(number) == number ? writeFloat32 : writeFloat64);
}

Flow Journal::noteRead(Read read) {
    if (reads_.size() >= options_.maxReads) {
        readsCut_ = true;
        return 0;
    }
    read.step = steps_.size();
    reads_.push_back(std::move(read));
    return readFlows_.emplace_back(addNode(0, 0));
}

Journal::Site& Journal::siteOf(Event::Kind kind, const Instruction& at, bool meant) {
    const auto [entry, first] = siteIndices_.try_emplace({at.site, kind}, sites_.size());
    if (first) {
        const glsl::Origin origin = module_.source.originOf(at.line);
        sites_.push_back(
            {{.kind = kind, .line = origin.line, .meant = meant, .included = bool(origin.file), .count = 0}});
    }
    Site& site = sites_[entry->second];
    ++site.event.count;
    site.event.meant = site.event.meant && meant;
    return site;
}

void Journal::noteStep(const Access& access, std::uint32_t offset, const Value* values, int textLine, Step loop) {
    if (!options_.recordSteps || steps_.size() >= options_.maxSteps)
        return;
    constexpr std::uint32_t maxComponents = 64;
    const glsl::Origin origin = module_.source.originOf(textLine);
    Step& step = steps_.emplace_back(std::move(loop));
    step.line = origin.line;
    step.included = bool(origin.file);
    step.name = module_.nameOf(access, offset);
    const Value* end = values + std::min(module_.types.at(access.part).size, maxComponents);
    std::transform(values, end, std::back_inserter(step.components), [](const Value& value) { return value.number; });
    appendText(step.text, access.part, values, end);
}

void Journal::appendText(std::string& text, TypeId id, const Value*& values, const Value* end) const {
    const Type& type = module_.types.at(id);
    if (type.parts.empty()) {
        text += valueText(values++->number, type.base);
        return;
    }
    const bool members = type.form == Type::Form::Struct;
    text += '(';
    for (size_t i = 0; i < (members ? type.parts.size() : type.length); ++i) {
        text += i > 0 ? ", " : "";
        if (values == end) {
            text += "…";
            break;
        }
        text += members ? type.memberNames[i] + " = " : "";
        appendText(text, type.parts[members ? i : 0], values, end);
    }
    text += ')';
}

void Journal::finish(Trace& trace, Flow output) {
    output = trace.complete() ? join(output, decisive_) : output;
    // A node is younger than those it joins, so one sweep backwards finds all that the output depends on.
    std::vector<bool> reaches(nodes_.size());
    reaches[output] = true;
    for (Flow node = output; node > 0; --node)
        if (reaches[node])
            reaches[nodes_[node].a] = reaches[nodes_[node].b] = true;

    for (size_t i = 0; i < reads_.size(); ++i) {
        reads_[i].reachesOutput = reaches[readFlows_[i]];
        reads_[i].step += trace.steps.size();
        reads_[i].input = trace.inputs.at(reads_[i].inputIndex).name;
    }
    std::erase_if(reads_, [](const Read& read) { return read.byNeighbour && !read.reachesOutput; });

    for (Site& site : sites_) {
        const auto felt = std::ranges::find_if(site.occurrences, [&](const auto& one) { return reaches[one.first]; });
        site.event.reachesOutput = felt != site.occurrences.end();
        site.event.message = (site.event.reachesOutput ? *felt : site.occurrences.front()).second;
        if (site.own || site.event.reachesOutput)
            trace.events.push_back(std::move(site.event));
    }
    append(trace.reads, reads_);
    append(trace.steps, steps_);
    trace.readsCut = trace.readsCut || readsCut_;
    for (Index Counts::*count :
         {&Counts::fetches, &Counts::arithmetic, &Counts::integer, &Counts::cells, &Counts::steps})
        trace.counts.*count += counts.*count;
}

} // namespace texelbench::trace
