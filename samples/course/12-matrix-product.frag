//! title  The matrix product
//! param  M = 4
//! param  K = 5
//! param  N = 6
//! input  A = uniform(M, K, -1, 1)
//! input  B = uniform(K, N, -1, 1)
//! output M, N
//! check  A @ B
//! trial  M=7, K=3, N=2 seed 1
//! trial  M=1, K=11, N=9 seed 2
//! hint   The loop runs over the columns of `A`, which are as many as the rows of `B`.
//! hint   In `A` the row is fixed: `ivec2(k, cell.y)`.
//! hint   In `B` the column is fixed: `ivec2(cell.x, k)`.
#version 330 core
uniform sampler2D A, B;
out float result;

void main() {
    ivec2 cell = ivec2(gl_FragCoord.xy);  // x is the column, y the row
    result = 0.0;
}
