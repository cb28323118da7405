#pragma once

#include <QColor>

#include <array>

namespace texelbench::widget {

/// Numbers as colours, alike on the GPU, in the legend and behind the overlay's text.
/// No map asks the reader to tell red from green.
struct ColourScale {
    enum class Map { Sequential, Diverging, Grey };
    using Stops = std::array<QRgb, 9>;

    static constexpr QRgb nanColour = 0xffff30d8;
    static constexpr QRgb infinityColour = 0xffe8102c;
    static constexpr QRgb minusInfinityColour = 0xff00e5ff;

    Map map = Map::Sequential;
    double lowest = 0;
    double highest = 1;

    /// A diverging map is widened so that zero is in its middle.
    static ColourScale spanning(Map map, double lowest, double highest);

    /// Evenly spaced from `lowest` to `highest`.
    const Stops& stops() const;
    /// The values at the two ends, moved apart if they are one value, which then gets the middle colour.
    std::pair<double, double> ends() const;
    /// From 0 at the lowest to 1 at the highest, clamped.
    double positionOf(double value) const;
    QColor colourOf(double value) const;
};

} // namespace texelbench::widget
