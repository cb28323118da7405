#pragma once

#include "core/trace/launch.h"
#include "core/trace/machine/invocation.h"

namespace texelbench::trace {

/// Runs a kernel's own vertex stage, and finds the points or triangles that land on one fragment.
class Raster {
public:
    /// The number of a point's vertex, or of a triangle's last.
    using Primitive = Index;

    /// Throws CannotFollow for lines, and for more vertices than the budget allows.
    Raster(const Launch& launch, int x, int y, Machine& fragment);

    /// In the order in which they are drawn.
    const std::vector<Primitive>& covering() const { return covering_; }
    /// Gives the fragment's machine the inputs that the primitive has at (x, y), even if that lies outside it.
    void setInputs(Primitive primitive, int x, int y);
    /// A point is about its vertex, so this adds that vertex's steps and reads to the trace.
    void record(std::span<const Primitive> drawn, Trace& trace) const;

private:
    /// In the window. `w` is not above zero if it is clipped.
    struct Position {
        double x = 0, y = 0, z = 0, w = 0, size = 1;
    };
    using Weights = std::array<double, 3>;

    Invocation runVertex(Machine& machine, Index vertex) const;
    Position positionOf(const Invocation& vertex) const;
    bool pointCovers(const Position& point, double x, double y);
    bool triangleCovers(Primitive triangle, double x, double y);
    Weights weightsAt(Primitive triangle, double x, double y) const;
    void interpolate(const std::vector<Index>& corners, const Weights& weights);

    const Launch& launch_;
    Machine& fragment_;
    bool points_;
    Options quiet_;
    Machine vertices_;
    std::vector<Position> positions_;
    std::vector<Primitive> covering_;
};

} // namespace texelbench::trace
