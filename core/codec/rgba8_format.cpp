#include "core/codec/cell_codec.h"

#include <fmt/format.h>

#include <algorithm>

namespace texelbench {
namespace {

struct ColourCell {
    using Stored = std::uint8_t;
    static Stored pack(double value) {
        return value > 0 ? static_cast<Stored>(nearestWhole(std::min(value, 1.0) * 255)) : 0;
    }
    static double unpack(Stored stored) { return stored / 255.0; }
    static std::vector<Field> fields(Stored stored) {
        return {{"byte", bitsText(stored, 8), fmt::format("{} / 255", stored)}};
    }
};

} // namespace

constinit const Format rgba8Format = withCodec<ColourCell>({
    .name = "rgba8",
    .summary = "Four neighbouring columns from 0 to 1, in 8 bits each: an image.",
    .storage = {Scalar::Unorm8, 4},
    .channels = 4,
    .cellsPerTexel = 4,
    .helper = "plain",
    .cellType = "float",
    .readCell = "texelPart(texel, part)",
    .writeNumber = writeStored<ColourCell>,
    // A whole step: OpenGL prefers the nearer of the two neighbouring bytes, and allows either.
    .resolution = [](double) { return 1 / 255.0; },
    .range = {0, 1},
    .remedy = "Use f32x4 for more digits, or scale the values to lie from 0 to 1.",
});

} // namespace texelbench
