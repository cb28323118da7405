#pragma once

#include <cstdint>
#include <initializer_list>
#include <memory>
#include <span>
#include <string>

namespace texelbench {

using Index = std::int64_t;

struct Cell {
    Index row = 0;
    Index col = 0;

    bool operator==(const Cell&) const = default;
};

struct Shape {
    Index rows = 0;
    Index cols = 0;

    Index cells() const { return rows * cols; }
    bool contains(Cell cell) const { return cell.row >= 0 && cell.row < rows && cell.col >= 0 && cell.col < cols; }
    Cell cellAt(Index index) const { return {index / cols, index % cols}; }
    bool operator==(const Shape&) const = default;
};

std::string describe(Shape shape); ///< "3×4"
std::string describe(Cell cell);   ///< "row 2, column 5"

/// The shape that a user or a file asked for. Throws Error unless it is whole, not negative and within limits::cells.
Shape checkedShape(double rows, double cols);

/// A two-dimensional array of float64, row after row. Copies share their cells until one is edited.
class Matrix {
public:
    Matrix() = default;
    Matrix(std::initializer_list<std::initializer_list<double>> rows);
    static Matrix uninitialised(Shape shape);
    static Matrix filled(Shape shape, double value);
    static Matrix scalar(double value) { return filled({1, 1}, value); }

    Shape shape() const { return shape_; }
    Index rows() const { return shape_.rows; }
    Index cols() const { return shape_.cols; }
    Index size() const { return shape_.cells(); }

    double operator()(Index row, Index col) const { return cells_.get()[row * cols() + col]; }
    double operator[](Cell cell) const { return (*this)(cell.row, cell.col); }
    std::span<const double> cells() const { return {cells_.get(), static_cast<size_t>(size())}; }
    std::span<const double> row(Index row) const { return cells().subspan(row * cols(), cols()); }

    /// The cells, to write to. Take them once, outside a loop: this copies them if they are shared.
    std::span<double> edit();
    /// The same cells in another shape of the same size, without a copy.
    Matrix reshaped(Shape shape) const;
    /// Without a copy.
    Matrix firstRows(Index count) const;
    /// True for copies of one matrix, which is how the caches know it again.
    bool sharesCellsWith(const Matrix& other) const { return cells_ == other.cells_ && shape_ == other.shape_; }

    /// NaN equals NaN here.
    bool operator==(const Matrix& other) const;

private:
    Shape shape_;
    std::shared_ptr<double> cells_;
};

} // namespace texelbench
