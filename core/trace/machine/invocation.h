#pragma once

#include "core/trace/machine/machine.h"

namespace texelbench::trace {

/// One run of a shader's `main`. invocation.cpp has its control flow and variables, arithmetic.cpp its numbers,
/// lookups.cpp its textures, and races.cpp its use of shared memory.
class Invocation {
public:
    enum class Stop { Finished, Discarded, AtBarrier, AtDerivative };

    /// Begins with the machine's registers as they are now.
    Invocation(Machine& machine, int index);

    /// Goes on from where it stopped. Throws CannotFollow, and Error when it is cancelled.
    Stop run();
    /// After Stop::AtDerivative, once all four of `quad`, which go row after row, have stopped at the same one.
    void derive(std::span<const Invocation> quad);
    bool isAtSamePlaceAs(const Invocation& other) const { return next_ == other.next_; }

    std::span<const Value> global(const Global& global) const;
    int lastLine() const { return module_.instructions[next_ - 1].line; }
    int watchedLine() const { return watchedLine_; }
    /// What decided that it got here.
    Flow control() const { return control_; }

private:
    struct Frame {
        std::uint32_t returnTo;
        size_t loops, choices;
    };
    /// A stretch of code that runs because of a value that came from a read or an event.
    struct Choice {
        std::uint32_t begin, end;
        Flow before;
    };
    struct Loop {
        int line, run, iteration;
    };
    /// One axis of a lookup by coordinate.
    struct Axis {
        double texels; ///< The coordinate, in texels from the edge.
        double error;
        int size;
    };

    void spend();
    void jump(std::uint32_t target);
    void branch(const Instruction& in);
    void spoilSkippedStores(const Instruction& branch, Flow condition);
    bool leaveFunction();
    void missReturn(const Instruction& in);
    void keepChoices(size_t count);
    void select(const Instruction& in);
    void index(const Instruction& in);
    void load(const Instruction& in);
    void store(const Instruction& in);
    void announce(const Instruction& in, const Value* values);
    Value* at(const Value& pointer);
    std::uint32_t offsetOf(const Instruction& in) const;

    void noteSharedLoad(const Instruction& in, size_t slot, Value& value);
    void noteSharedStore(const Instruction& in, size_t slot, Value& value);
    std::string partName(const Instruction& in) const;

    void compute(const Instruction& in);
    void finishReal(const Instruction& in, Value& result);
    void finishWhole(const Instruction& in, Value& result);
    void noteWrap(const Instruction& in, double exact, Value& result);
    void noteWhatFloatInherits(const Instruction& in, Value& result);
    double errorOf(const Instruction& in, double exact, double rounded) const;
    double spread(const Instruction& in, double exact) const;
    void followLoss(const Instruction& in, Value& result) const;

    void lookUp(const Instruction& in);
    void readTexture(const Instruction& in, const TextureUse& use, Value* result);
    void sampleNearest(const Instruction& in, Read read, const std::array<Axis, 2>& axes, Value* result);
    void sampleFour(const Instruction& in, const Read& read, const std::array<Axis, 2>& axes, Value* result);
    std::array<Value, 4> readTexel(const Instruction& in, Read read, bool complain);
    void loadStoredTexel(const Instruction& in, const TextureUse& use, Value* result);
    void storeTexel(const Instruction& in, const TextureUse& use);

    template <class Describe>
    void raise(Event::Kind kind, const Instruction& at, Value& value, Describe describe, bool meant = false) {
        value.flow = journal_.join(value.flow, journal_.noteEvent(kind, at, own_, describe, meant));
    }

    Machine& machine_;
    const Module& module_;
    Journal& journal_;
    int index_;
    bool own_;
    std::vector<Value> registers_;
    std::uint32_t next_;
    Flow control_ = 0;
    std::vector<Frame> frames_;
    std::vector<Choice> choices_;
    std::vector<Loop> loops_;
    int loopRuns_ = 0, watchedLine_ = 0;
};

} // namespace texelbench::trace
