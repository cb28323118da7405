#include "core/codec/cell_codec.h"

#include <fmt/format.h>

#include <cfloat>
#include <cmath>

#ifdef __SSE2__
#include <emmintrin.h>
#endif

namespace texelbench {
namespace {

struct Float32Cell {
    using Stored = float;
    static float pack(double value) { return static_cast<float>(value); }
    static double unpack(float stored) { return stored; }
    static std::vector<Field> fields(float stored) { return ieeeFields(std::bit_cast<std::uint32_t>(stored), 8, 23); }
};

struct FloatInBytesCell : Float32Cell {
    static std::vector<Field> fields(float stored) {
        std::vector<Field> fields = Float32Cell::fields(stored);
        for (int byte = 0; byte < 4; ++byte) {
            const std::uint32_t value = std::bit_cast<std::uint32_t>(stored) >> 8 * byte & 255;
            fields.push_back({std::string(1, "rgba"[byte]), bitsText(value, 8),
                              fmt::format("{}: bits {} to {}", value, 8 * byte + 7, 8 * byte)});
        }
        return fields;
    }
};

/// A long run is part of a large matrix that only the GPU will read. Storing it past the cache saves reading each line
/// before it is overwritten.
void encodeFloats(std::span<const double> cells, double centre, std::byte* texels) {
    auto* floats = reinterpret_cast<float*>(texels);
    size_t done = 0;
#ifdef __SSE2__
    if (cells.size() >= 16384 && centre == 0 && reinterpret_cast<std::uintptr_t>(floats) % 16 == 0) {
        constexpr size_t lookAhead = 256; // The CPU's own prefetching stops at the end of each page.
        for (; done + 4 <= cells.size(); done += 4) {
            __builtin_prefetch(&cells[std::min(done + lookAhead, cells.size() - 1)]);
            _mm_stream_ps(floats + done, _mm_movelh_ps(_mm_cvtpd_ps(_mm_loadu_pd(&cells[done])),
                                                       _mm_cvtpd_ps(_mm_loadu_pd(&cells[done + 2]))));
        }
        _mm_sfence();
    }
#endif
#pragma omp simd
    for (size_t i = done; i < cells.size(); ++i)
        floats[i] = static_cast<float>(cells[i] - centre);
}

constexpr Format floats(std::string_view name, std::string_view summary, int cells) {
    Format format = withCodec<Float32Cell>({
        .name = name,
        .summary = summary,
        .storage = {Scalar::Float32, cells == 3 ? 4 : cells},
        .channels = cells,
        .cellsPerTexel = cells,
        .helper = "plain",
        .cellType = "float",
        .readCell = cells == 1 ? "texel.r" : "texelPart(texel, part)",
        .writeNumber = writeFloat32,
        .resolution = [](double value) { return std::max(std::abs(value) * 0x1p-24, 0x1p-150); },
        .range = {-FLT_MAX, FLT_MAX, FLT_TRUE_MIN},
        .remedy = "For more digits use df64 or rtc, or i32 for whole numbers; scale values that are out of range.",
    });
    format.encodeRun = encodeFloats;
    return format;
}

/// The texture has a fourth channel, which holds the 1 that a shader would read from an RGB texture.
constexpr Format threeFloats() {
    Format format = floats("f32x3", "Three neighbouring columns, as floats.", 3);
    format.encodeRun = [](std::span<const double> cells, double, std::byte* texels) {
        auto* stored = reinterpret_cast<float*>(texels);
        for (size_t first = 0; first < cells.size(); first += 3, stored += 4) {
            for (size_t part = 0; part < 3 && first + part < cells.size(); ++part)
                stored[part] = static_cast<float>(cells[first + part]);
            stored[3] = 1;
        }
    };
    format.decodeRun = [](const std::byte* texels, double, std::span<double> cells) {
        const auto* stored = reinterpret_cast<const float*>(texels);
        for (size_t i = 0; i < cells.size(); ++i)
            cells[i] = stored[i + i / 3];
    };
    return format;
}

constexpr Format floatInBytes() {
    Format format = floats("rgba8-float", "The IEEE 754 bits of a float, the lowest byte in r.", 1);
    format.storage = {Scalar::Unorm8, 4};
    format.channels = 4;
    format.helper = "rgba8-float";
    format.readCell = "decodeFloat(texel)";
    return withCodec<FloatInBytesCell>(format);
}

constexpr Format relativeToCentre() {
    Format format = floats("rtc", "A float offset from a float64 centre that stays on the CPU.", 1);
    format.centred = true;
    format.helper = "rtc";
    format.readCell = "decodeRtc(texel)";
    format.writeNumber = writeFloat64; // Whoever reads the text does not know the centre.
    format.remedy = "Use df64 for values that lie far apart.";
    return format;
}

} // namespace

constinit const Format f32Format = floats("f32", "One float.", 1);
constinit const Format f32x2Format = floats("f32x2", "Two neighbouring columns, as floats.", 2);
constinit const Format f32x3Format = threeFloats();
constinit const Format f32x4Format = floats("f32x4", "Four neighbouring columns, as floats.", 4);
constinit const Format rgba8FloatFormat = floatInBytes();
constinit const Format rtcFormat = relativeToCentre();

} // namespace texelbench
