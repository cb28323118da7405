#pragma once

#include "core/expr/functions/moving.h"

/// Functions that slide a window over a matrix. The CPU baselines share their geometry.
namespace texelbench::expr {

struct Filter {
    Shape weights;
    Edge edge = Edge::Zero;
    bool flipped = false; ///< A convolution turns the weights round, and a correlation does not.
    Cell before;          ///< How far the window of the first cell reaches above and to the left of the matrix.

    /// For a call of convolve or correlate.
    static Filter of(Call& call);
    /// The image with all that the windows read past its edges, for a result of this shape.
    Matrix bordered(const Matrix& image, Shape result, const Cancellation& cancellation) const;
};

/// The block that becomes one cell, for a call of maxpool or meanpool.
Shape poolOf(Call& call);

} // namespace texelbench::expr
