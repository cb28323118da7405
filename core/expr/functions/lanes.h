#pragma once

#include "core/matrix/matrix.h"

#include <optional>

namespace texelbench::expr {

/// The runs of cells that a reduction works along: the columns, the rows, or with no axis all the cells as one.
struct Lanes {
    Index count = 0;
    Index length = 0;
    Index laneStride = 0;
    Index cellStride = 1;

    static Lanes of(Shape shape, std::optional<int> axis) {
        if (axis == 0)
            return {shape.cols, shape.rows, 1, shape.cols};
        return axis ? Lanes{shape.rows, shape.cols, shape.cols, 1} : Lanes{1, shape.cells(), shape.cells(), 1};
    }

    Index at(Index lane, Index i) const { return lane * laneStride + i * cellStride; }
};

} // namespace texelbench::expr
