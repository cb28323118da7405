#pragma once

#include "core/matrix/number_text.h"

#include <cstddef>
#include <span>
#include <string_view>
#include <vector>

namespace texelbench {

struct Field;

enum class Scalar { Float32, Float16, Int32, Uint32, Unorm8 };

/// What a texel is to OpenGL.
struct Storage {
    Scalar scalar = Scalar::Float32;
    int channels = 1; ///< 1, 2 or 4: three-channel textures cannot be drawn to.

    int channelBytes() const { return scalar == Scalar::Unorm8 ? 1 : scalar == Scalar::Float16 ? 2 : 4; }
    int texelBytes() const { return channels * channelBytes(); }
    /// What GLSL puts before `sampler2D` and `vec4` for it.
    std::string_view glslPrefix() const { return scalar == Scalar::Int32 ? "i" : scalar == Scalar::Uint32 ? "u" : ""; }
    bool operator==(const Storage&) const = default;
};

/// The finite values that a format holds.
struct FormatRange {
    double lowest = 0;
    double highest = 0;
    double smallest = 0; ///< The least size above zero of a float. It is 0 where the steps are even.
};

/// One way to keep numbers in texels. docs/formats.md describes each.
struct Format {
    std::string_view name;
    std::string_view summary;
    Storage storage;
    int channels = 1; ///< How many of the storage's channels carry data.
    int cellsPerTexel = 1;
    bool integer = false; ///< Whole numbers only, which must match a check exactly.
    bool centred = false; ///< Holds offsets from Layout::centre.

    std::string_view helper;   ///< The `include` that reads and writes it: resources/glsl/HELPER.glsl.
    std::string_view cellType; ///< GLSL type of one decoded cell: float, int, uint, or vec2 for two floats.
    std::string_view readCell; ///< GLSL expression for that cell, from the helper, `texel` and the int `part`.

    NumberWriter writeNumber = nullptr;
    /// The most that storing a value near this one can change it. A centred format takes the offset.
    double (*resolution)(double value) = nullptr;
    FormatRange range;
    /// Whether the helper marked this texel as holding another value than it was given. Null if it never does.
    bool (*wasClamped)(const std::byte* texel) = nullptr;
    std::string_view remedy; ///< A sentence for a user whose values do not fit.

    /// For texels.h and fields.h. A run of cells begins at the start of a texel.
    void (*encodeRun)(std::span<const double> cells, double centre, std::byte* texels) = nullptr;
    void (*decodeRun)(const std::byte* texels, double centre, std::span<double> cells) = nullptr;
    std::vector<Field> (*fields)(const std::byte* texel, int part) = nullptr;
};

std::span<const Format* const> formats();
/// Throws Error with Code::Format, and a suggestion, for an unknown name.
const Format& formatNamed(std::string_view name);

} // namespace texelbench
