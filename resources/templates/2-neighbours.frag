//! title  Neighbours
//! about  Each cell reads those around it, with zeros past the edge.
//! param  N = 8
//! input  A = uniform(N, N, 0, 1)
//! check  correlate(A, [1, 1, 1])
//! include cells
#version 330 core
out float result;

void main() {
    ivec2 cell = outputCell();  // x: column, y: row
    ivec2 right = ivec2(1, 0);
    result = A_at(cell - right) + A_at(cell) + A_at(cell + right);
}
