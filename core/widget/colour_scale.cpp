#include "core/widget/colour_scale.h"

#include <algorithm>
#include <cmath>
#include <limits>

namespace texelbench::widget {

ColourScale ColourScale::spanning(Map map, double lowest, double highest) {
    if (map != Map::Diverging)
        return {map, lowest, highest};
    const double reach = std::max(std::abs(lowest), std::abs(highest));
    return {map, 0 - reach, reach};
}

const ColourScale::Stops& ColourScale::stops() const {
    // Samples of matplotlib's viridis, which is in the public domain.
    static constexpr Stops viridis{0x440154, 0x472d7b, 0x3b528b, 0x2c728e, 0x21918c,
                                   0x28ae80, 0x5ec962, 0xaddc30, 0xfde725};
    static constexpr Stops blueToBrown{0x123f78, 0x2f6db0, 0x6ea3d2, 0xb7d3e8, 0xf2f2f0,
                                       0xf0d6a4, 0xdba750, 0xb0701a, 0x6e3f06};
    static constexpr Stops grey{0x000000, 0x202020, 0x404040, 0x606060, 0x808080,
                                0x9f9f9f, 0xbfbfbf, 0xdfdfdf, 0xffffff};
    return map == Map::Sequential ? viridis : map == Map::Diverging ? blueToBrown : grey;
}

std::pair<double, double> ColourScale::ends() const {
    constexpr double largest = std::numeric_limits<float>::max(); // No texel holds more.
    const double low = std::clamp(lowest, -largest, largest);
    const double high = std::clamp(highest, -largest, largest);
    if (low < high)
        return {low, high};
    const double margin = std::max(std::abs(low) * 1e-3, 1e-30);
    return {low - margin, low + margin};
}

double ColourScale::positionOf(double value) const {
    const auto [low, high] = ends();
    return std::clamp((value - low) / (high - low), 0.0, 1.0);
}

QColor ColourScale::colourOf(double value) const {
    if (!std::isfinite(value))
        return {std::isnan(value) ? nanColour : value > 0 ? infinityColour : minusInfinityColour};
    const Stops& colours = stops();
    const double along = positionOf(value) * (colours.size() - 1);
    const size_t below = std::min(static_cast<size_t>(along), colours.size() - 2);
    const auto mixed = [&](int (*channel)(QRgb)) {
        return qRound(std::lerp(channel(colours[below]), channel(colours[below + 1]), along - below));
    };
    return {mixed(qRed), mixed(qGreen), mixed(qBlue)};
}

} // namespace texelbench::widget
