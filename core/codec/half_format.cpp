#include "core/codec/cell_codec.h"

#include "core/matrix/half.h"

namespace texelbench {
namespace {

struct HalfCell {
    using Stored = std::uint16_t;
    static Stored pack(double value) { return halfBitsOf(value); }
    static double unpack(Stored stored) { return valueOfHalf(stored); }
    static std::vector<Field> fields(Stored stored) { return ieeeFields(stored, 5, 10); }
};

} // namespace

constinit const Format f16Format = withCodec<HalfCell>({
    .name = "f16",
    .summary = "One half float: about three digits, up to 65,504.",
    .storage = {Scalar::Float16, 1},
    .helper = "plain",
    .cellType = "float",
    .readCell = "texel.r",
    .writeNumber = writeStored<HalfCell>,
    // A whole step, not half of one: OpenGL lets a driver truncate what a shader writes to a half-float target.
    .resolution = [](double value) { return std::max(std::abs(value) * 0x1p-10, 0x1p-24); },
    .range = {-65504, 65504, 0x1p-24},
    .remedy = "Use f32 for more digits and a wider range.",
});

} // namespace texelbench
