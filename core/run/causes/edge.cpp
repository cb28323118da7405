#include "core/base/text.h"
#include "core/run/causes/causes.h"

#include <fmt/format.h>

#include <cmath>

namespace texelbench::causes {
namespace {

/// The cells within `depth` of some of a matrix's sides.
struct Band {
    static constexpr unsigned top = 1, bottom = 2, left = 4, right = 8;

    unsigned sides = 0;
    Index depth = 0;

    Index of(unsigned side) const { return sides & side ? depth : 0; }
    Shape inside(Shape shape) const { return {shape.rows - of(top) - of(bottom), shape.cols - of(left) - of(right)}; }
    bool contains(Shape shape, Cell cell) const {
        return !inside(shape).contains({cell.row - of(top), cell.col - of(left)});
    }
    /// Thin enough to be called an edge.
    bool suits(Shape shape) const {
        const auto thin = [&](unsigned axis, Index size) {
            return !(sides & axis) || size >= (depth == 1 ? 3 : 4 * depth);
        };
        return thin(top | bottom, shape.rows) && thin(left | right, shape.cols) && inside(shape).cells() >= 2;
    }
    std::string name() const {
        if (sides == (top | bottom | left | right))
            return depth == 1 ? "on the border" : fmt::format("within {} cells of the border", depth);
        std::vector<std::string> parts;
        for (const unsigned side : {top, bottom, left, right}) {
            const std::string_view line = side & (top | bottom) ? "row" : "column";
            if (sides & side)
                parts.push_back(fmt::format("the {} {}", side & (top | left) ? "first" : "last",
                                            depth == 1 ? std::string(line) : counted(depth, line)));
        }
        return "in " + listed(parts);
    }
};

std::optional<Band> narrowestBand(const Mismatch& mismatch) {
    const Shape shape = mismatch.got.shape();
    std::vector<Band> bands;
    for (Index depth = 1; depth <= 32; ++depth)
        for (unsigned sides = 1; sides < 16; ++sides)
            if (const Band band{sides, depth}; band.suits(shape))
                bands.push_back(band);
    std::ranges::stable_sort(bands, {}, [&](const Band& band) { return -band.inside(shape).cells(); });
    for (const Band& band : bands)
        if (shape.cells() - band.inside(shape).cells() >= mismatch.verdict.wrongCells &&
            mismatch.holdsEverywhere([&](Cell cell) { return band.contains(shape, cell) || !mismatch.isWrong(cell); }))
            return band;
    return std::nullopt;
}

/// Such a kernel has no edge: on a ramp, its wrong cells are simply the largest or the smallest.
bool readsOnlyItsOwnTexel(const Mismatch& mismatch, Cell cell) {
    const trace::Trace* trace = mismatch.witness.usual(cell);
    const TexelPart own = mismatch.texels.layout.texelOf(cell);
    return trace && !trace->reads.empty() && std::ranges::all_of(trace->reads, [&](const trace::Read& read) {
               return read.col == own.x && read.row == own.y && !mismatch.witness.subject().find(read.input);
           });
}

/// The expected values of the wrong cells are all larger, or all smaller, than those of the right ones.
bool followsValue(const Mismatch& mismatch) {
    const auto expected = [&](Cell cell) { return mismatch.verdict.expected[cell]; };
    const auto wrong = std::ranges::minmax(mismatch.wrong, {}, expected);
    const auto right = std::ranges::minmax(mismatch.right, {}, expected);
    return expected(wrong.min) >= expected(right.max) || expected(wrong.max) <= expected(right.min);
}

} // namespace

std::optional<Finding> findEdge(const Mismatch& mismatch) {
    const std::optional<Band> band = narrowestBand(mismatch);
    if (!band)
        return std::nullopt;
    const auto cells = static_cast<double>(mismatch.got.size()),
               wrong = static_cast<double>(mismatch.verdict.wrongCells);
    const double inBand = cells - static_cast<double>(band->inside(mismatch.got.shape()).cells());
    const bool fillsBand = wrong >= 0.7 * inBand, noAccident = std::pow(inBand / cells, wrong) < 1e-4;
    if (!fillsBand && !noAccident)
        return std::nullopt;
    if (followsValue(mismatch) && readsOnlyItsOwnTexel(mismatch, mismatch.wrong.front()) &&
        readsOnlyItsOwnTexel(mismatch, mismatch.right.front()))
        return std::nullopt;
    return Finding{fmt::format("Only cells {} are wrong, so the kernel and the check treat the edge differently: "
                               "decide whether a neighbour past it is clamped, wrapped or zero.",
                               band->name())};
}

} // namespace texelbench::causes
