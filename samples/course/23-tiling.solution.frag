//! output M, N tile 2, 2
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
    for (int k = 0; k < K; ++k) {
        vec2 a = vec2(fromA(row, k), fromA(row + 1, k));
        vec2 b = vec2(fromB(k, col), fromB(k, col + 1));
        sum += a.xxyy * b.xyxy;
    }
    block = float[4](sum.x, sum.y, sum.z, sum.w);
}
