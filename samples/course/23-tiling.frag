//! title  Tiling
//! param  M = 8
//! param  K = 6
//! param  N = 10
//! input  A = uniform(M, K, -1, 1)
//! input  B = uniform(K, N, -1, 1)
//! output M, N tile 2, 2
//! check  A @ B
//! budget fetches 1.5 * K
//! trial  M=7, K=3, N=9 seed 1
//! trial  M=11, K=13, N=6 seed 2
//! hint   The four cells need only two rows of `A` and two columns of `B`.
//! hint   Use one loop over k. Fetch two values of `A` and two of `B`, and make all four products.
//! hint   With `vec2 a` and `vec2 b`, the products are `a.xxyy * b.xyxy`.
#version 330 core
uniform sampler2D A, B;
uniform int M, K, N;
out float block[4];  // the tile, row after row

// The last tiles may hang over the edge. Their spare cells are dropped.
float fromA(int row, int k) { return texelFetch(A, ivec2(k, min(row, M - 1)), 0).r; }
float fromB(int k, int col) { return texelFetch(B, ivec2(min(col, N - 1), k), 0).r; }

void main() {
    int row = 2 * int(gl_FragCoord.y), col = 2 * int(gl_FragCoord.x);
    vec4 sum = vec4(0.0);
    for (int i = 0; i < 4; ++i)
        for (int k = 0; k < K; ++k)
            sum[i] += fromA(row + i / 2, k) * fromB(k, col + i % 2);
    block = float[4](sum.x, sum.y, sum.z, sum.w);
}
