#pragma once

#include "core/codec/texels.h"

#include <array>

/// A texel as a shader sees it.
namespace texelbench::trace {

using Channels = std::array<double, 4>;

/// A channel that the storage lacks is 0, or 1 for alpha.
Channels channelsOf(const Texels& texels, int x, int y);
/// What a texel that is written with these then holds.
Texels texelFrom(const Channels& channels, const Layout& layout);
/// The cells that a texel holds, padding apart.
Index cellsIn(const Layout& layout, int x, int y);

} // namespace texelbench::trace
