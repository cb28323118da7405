#include "core/widget/point_cloud.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <numeric>

namespace texelbench::widget {
namespace {

struct ColumnSpan {
    double lowest = 0, highest = 0;

    double length() const { return highest - lowest; }
    double middle() const { return std::midpoint(lowest, highest); }
};

ColumnSpan spanOfColumn(const Matrix& matrix, Index column) {
    constexpr double largest = std::numeric_limits<float>::max();
    ColumnSpan span{largest, -largest};
    for (Index row = 0; column < matrix.cols() && row < matrix.rows(); ++row)
        if (const double value = matrix(row, column); std::abs(value) <= largest)
            span = {std::min(span.lowest, value), std::max(span.highest, value)};
    return span.lowest <= span.highest ? span : ColumnSpan{};
}

} // namespace

PointCloud PointCloud::around(const Matrix& matrix) {
    constexpr double longSide = 1000, leastShortSide = 400, border = 1.1;
    const ColumnSpan x = spanOfColumn(matrix, 0), y = spanOfColumn(matrix, 1), depth = spanOfColumn(matrix, 2);
    const double longest = std::max(x.length(), y.length());
    const double unit = (longest > 0 ? longest : 1) * border / longSide;
    const QSizeF size(std::max(x.length() * border / unit, leastShortSide),
                      std::max(y.length() * border / unit, leastShortSide));
    return {{x.middle() - size.width() / 2 * unit, y.middle() - size.height() / 2 * unit},
            unit,
            size,
            depth.lowest,
            depth.highest};
}

std::optional<Index> PointCloud::rowNear(const Matrix& matrix, QPointF place, double reach) const {
    const QPointF target = origin + place * unit;
    double nearest = reach * unit * reach * unit;
    std::optional<Index> found;
    for (Index row = 0; row < matrix.rows(); ++row) {
        const QPointF away = QPointF(matrix(row, 0), matrix(row, 1)) - target;
        if (const double distance = QPointF::dotProduct(away, away); distance <= nearest) {
            nearest = distance;
            found = row;
        }
    }
    return found;
}

} // namespace texelbench::widget
