#pragma once

#include "core/codec/texels.h"
#include "core/kernel/kernel.h"
#include "core/trace/machine/journal.h"

namespace texelbench::trace {

inline constexpr double floatUlp = 0x1p-23; ///< At most, as a share of the value.

/// A texture behind a sampler or an image.
struct Binding {
    Input input;
    Texels texels; ///< Without data for an image that the pass writes.
    kernel::Sampling sampling;
};

/// The texel that holds the traced cell, as the shader wrote it.
struct Written {
    std::array<Value, 4> channels;
    int textLine = 0;
    int invocation = 0; ///< In its work group.
};

/// Who last used one number of shared memory.
struct SharedUse {
    struct Touch {
        int phase = -1, invocation = 0, line = 0;
        bool atomic = false;

        bool races(int now, int other, bool otherAtomic) const {
            return phase == now && invocation != other && !(atomic && otherAtomic);
        }
    };

    Touch load, store;
    Flow loaded = 0; ///< That of the load alone.
};

/// What the invocations of one work group share, or what one fragment has to itself.
struct Machine {
    Machine(const Module& module, const Options& options, const std::vector<Binding>& bindings, Index& spent);

    /// Gives a global its numbers in every invocation made from now on. A shader that lacks it is left alone.
    void set(std::string_view global, const std::vector<Value>& values);
    void set(std::string_view global, std::initializer_list<double> numbers);
    /// A float as the shader holds it, given its true value.
    Value real(double number, double error = 0) const;

    const Module& module;
    const Options& options;
    const std::vector<Binding>& bindings; ///< The first are Trace::inputs.
    Index& spent;                         ///< Of Options::budget.
    Journal journal{module, options};
    std::vector<Value> registers, shared;

    std::vector<SharedUse> sharedUses;
    int phase = 0; ///< The barriers that the work group has passed.
    /// By binding, x and y. Kept only for a shader that could load them again.
    std::map<std::array<int, 3>, Written> storedTexels;

    std::string excuse;   ///< Whole sentences on why a right GPU may have another value, if there is a reason.
    int followed = 0;     ///< The invocation whose steps and counts are kept.
    int doubtfulLine = 0; ///< The first where a GPU may have taken another branch.

    Register watchedAddress = 0; ///< Of a fragment's output.
    size_t watchedImage = 0;
    TexelPart watchedTexel{-1, -1};
    std::optional<Written> written;
    Flow discardedFor = 0;
};

} // namespace texelbench::trace
