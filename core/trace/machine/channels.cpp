#include "core/trace/machine/channels.h"

#include "core/matrix/half.h"

#include <cstring>

namespace texelbench::trace {
namespace {

double channelValue(std::uint32_t bits, Scalar scalar) {
    switch (scalar) {
    case Scalar::Float32:
        return std::bit_cast<float>(bits);
    case Scalar::Float16:
        return valueOfHalf(static_cast<std::uint16_t>(bits));
    case Scalar::Int32:
        return static_cast<std::int32_t>(bits);
    case Scalar::Uint32:
        return bits;
    case Scalar::Unorm8:
        break;
    }
    return bits / 255.0;
}

std::uint32_t channelBits(double value, Scalar scalar) {
    switch (scalar) {
    case Scalar::Float32:
        return std::bit_cast<std::uint32_t>(static_cast<float>(value));
    case Scalar::Float16:
        return halfBitsOf(value);
    case Scalar::Int32:
    case Scalar::Uint32:
        return static_cast<std::uint32_t>(static_cast<std::int64_t>(value));
    case Scalar::Unorm8:
        break;
    }
    return static_cast<std::uint32_t>(std::nearbyint(std::fmin(std::fmax(value, 0), 1) * 255));
}

} // namespace

Channels channelsOf(const Texels& texels, int x, int y) {
    const Storage& storage = texels.layout.format->storage;
    const std::byte* bytes = texels.texel(x, y).data();
    Channels channels{0, 0, 0, 1};
    for (int channel = 0; channel < storage.channels; ++channel, bytes += storage.channelBytes()) {
        std::uint32_t bits = 0;
        std::memcpy(&bits, bytes, storage.channelBytes());
        channels[channel] = channelValue(bits, storage.scalar);
    }
    return channels;
}

Texels texelFrom(const Channels& channels, const Layout& layout) {
    const Storage& storage = layout.format->storage;
    Texels texel = Texels::uninitialised(
        {.shape = {1, layout.format->cellsPerTexel}, .format = layout.format, .centre = layout.centre});
    for (int channel = 0; channel < storage.channels; ++channel) {
        const std::uint32_t bits = channelBits(channels[channel], storage.scalar);
        std::memcpy(texel.data.get() + channel * storage.channelBytes(), &bits, storage.channelBytes());
    }
    return texel;
}

Index cellsIn(const Layout& layout, int x, int y) {
    Index cells = 0;
    for (int part = 0; part < layout.format->cellsPerTexel; ++part)
        cells += layout.cellAt({x, y, part}) ? 1 : 0;
    return cells;
}

} // namespace texelbench::trace
