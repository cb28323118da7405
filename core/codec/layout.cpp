#include "core/codec/layout.h"

#include <algorithm>

namespace texelbench {
namespace {

int divideUp(Index a, Index b) {
    return static_cast<int>((a + b - 1) / b);
}

} // namespace

Extent Layout::extent() const {
    if (foldWidth > 0)
        return {foldWidth, divideUp(texelCount(), foldWidth)};
    return {static_cast<int>(texelsPerRow()), static_cast<int>(shape.rows)};
}

TexelPart Layout::texelOf(Cell cell) const {
    const Index index = cell.row * texelsPerRow() + cell.col / format->cellsPerTexel;
    const int width = extent().width;
    return {static_cast<int>(index % width), static_cast<int>(index / width),
            static_cast<int>(cell.col % format->cellsPerTexel)};
}

std::optional<Cell> Layout::cellAt(TexelPart texel) const {
    const Extent size = extent();
    if (texel.x < 0 || texel.x >= size.width || texel.y < 0 || texel.part < 0 || texel.part >= format->cellsPerTexel)
        return std::nullopt;
    const Index index = Index{texel.y} * size.width + texel.x;
    const Cell cell{index / texelsPerRow(), index % texelsPerRow() * format->cellsPerTexel + texel.part};
    return shape.contains(cell) ? std::optional(cell) : std::nullopt;
}

Extent Layout::tileExtent() const {
    return tile ? Extent{divideUp(tile->cols, format->cellsPerTexel), static_cast<int>(tile->rows)} : Extent{1, 1};
}

Extent Layout::grid() const {
    return {divideUp(extent().width, tileExtent().width), divideUp(extent().height, tileExtent().height)};
}

Producer Layout::producerOf(Cell cell) const {
    const TexelPart texel = texelOf(cell);
    const Extent block = tileExtent();
    return {texel.x / block.width, texel.y / block.height,
            texel.y % block.height * block.width + texel.x % block.width};
}

std::optional<Cell> Layout::firstCellOf(int x, int y) const {
    return cellAt({x * tileExtent().width, y * tileExtent().height, 0});
}

Layout Layout::foldedToFit(int maxSide, int preferredWidth) const {
    Layout folded = *this;
    if (texelsPerRow() <= maxSide && shape.rows <= maxSide)
        return folded;
    folded.foldWidth = preferredWidth;
    if (preferredWidth > 0 && folded.extent().height <= maxSide)
        return folded;
    // The same width on every device where that is possible, so that a kernel sees the same texture.
    folded.foldWidth = std::min(2048, maxSide);
    while (folded.extent().height > maxSide && folded.foldWidth < maxSide)
        folded.foldWidth = std::min(2 * folded.foldWidth, maxSide);
    // A little narrower, if that leaves no padding for a kernel to take for cells.
    for (Layout exact = folded; 2 * exact.foldWidth > folded.foldWidth && exact.extent().height <= maxSide;
         --exact.foldWidth)
        if (exact.foldPadding() == 0)
            return exact;
    return folded;
}

} // namespace texelbench
