//! title  Reduction
//! about  Halves a matrix each way until one number is left.
//! param  N = 64
//! input  A = uniform(N, N, 0, 1)
//! output (rows(A) + 1) // 2, (cols(A) + 1) // 2
//! repeat until 1x1: A = output
//! check  sum(A)
//! include cells
#version 330 core
out float result;

void main() {
    ivec2 corner = 2 * outputCell();  // A_at is 0 outside A
    result = A_at(corner) + A_at(corner + ivec2(1, 0))
           + A_at(corner + ivec2(0, 1)) + A_at(corner + 1);
}
