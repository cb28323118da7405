#pragma once

#include "core/matrix/matrix.h"

#include <QPointF>
#include <QSizeF>

#include <optional>

namespace texelbench::widget {

/// Places each row of a matrix as the point (column 0, column 1), with one scale for both axes.
struct PointCloud {
    QPointF origin;                           ///< The values at the picture's corner.
    double unit = 1;                          ///< What one unit of the picture is in values.
    QSizeF size;                              ///< Of the picture.
    double lowestDepth = 0, highestDepth = 0; ///< Of column 2, which colours the points.

    static PointCloud around(const Matrix& matrix);

    QPointF placeOf(const Matrix& matrix, Index row) const {
        return {(matrix(row, 0) - origin.x()) / unit, (matrix(row, 1) - origin.y()) / unit};
    }
    /// The row nearest to a place in the picture, if one is within `reach`.
    std::optional<Index> rowNear(const Matrix& matrix, QPointF place, double reach) const;
};

} // namespace texelbench::widget
