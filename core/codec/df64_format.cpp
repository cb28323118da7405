#include "core/codec/cell_codec.h"

#include <fmt/format.h>

#include <cfloat>
#include <cmath>

namespace texelbench {
namespace {

struct TwoFloatCell {
    struct Stored {
        float high, low;
    };

    static Stored pack(double value) {
        const auto high = static_cast<float>(value);
        return {high, std::isfinite(high) ? static_cast<float>(value - high) : 0};
    }
    /// Adding a low of +0 would lose the sign of -0.
    static double unpack(Stored stored) { return stored.low == 0 ? stored.high : double{stored.high} + stored.low; }

    static std::vector<Field> fields(Stored stored) {
        const auto field = [](const char* name, float value) {
            const std::vector<Field> parts = ieeeFields(std::bit_cast<std::uint32_t>(value), 8, 23);
            return Field{name, fmt::format("{} {} {}", parts[0].bits, parts[1].bits, parts[2].bits), numberText(value)};
        };
        return {field("r: high float", stored.high), field("g: low float", stored.low)};
    }
};

} // namespace

constinit const Format df64Format = withCodec<TwoFloatCell>({
    .name = "df64",
    .summary = "A float64 as the sum of two floats, high in r and low in g: about 14 digits.",
    .storage = {Scalar::Float32, 2},
    .channels = 2,
    .helper = "df64",
    .cellType = "vec2",
    .readCell = "decodeDf64(texel)",
    .writeNumber = writeStored<TwoFloatCell>,
    .resolution = [](double value) { return std::max(std::abs(value) * 0x1p-48, 0x1p-150); },
    .range = {-FLT_MAX, FLT_MAX, FLT_TRUE_MIN},
    .remedy = "No format keeps more digits; subtract a common offset, and scale values that are out of range.",
});

} // namespace texelbench
