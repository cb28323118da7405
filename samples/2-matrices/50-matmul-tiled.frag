//! title  Matrix product, a block of cells per fragment
//! about  Eight colour targets let one fragment compute 8×4 cells and reuse what it fetches.
//! param  N = 256 from 1 to 2048
//! param  ROWS = 8 from 1 to 8
//! input  A = uniform(N, N, -1, 1) as f32x4
//! input  B = uniform(N, N, -1, 1) as f32x4
//! param  K = cols(A)
//! output rows(A), cols(B) as f32x4 tile ROWS, 4
//! check  A @ B
#version 330 core

uniform sampler2D A, B;
uniform int K;

// A fragment cannot choose where it writes, but it can write to several
// textures at once. "tile" above says that these outputs are ROWS rows of the
// result; the engine puts them together, and counts that as kernel time.
out vec4 block[ROWS];

// The rows past B's last meet the zeros that pad A, and add nothing.
vec4 rowOfB(int column, int k) {
    vec4 row = texelFetch(B, ivec2(column, min(k, K - 1)), 0);
    return k < K ? row : vec4(0.0);
}

void main() {
    int column = int(gl_FragCoord.x);
    int top = ROWS * int(gl_FragCoord.y);
    int lastRow = textureSize(A, 0).y - 1;

    vec4 sum[ROWS];
    for (int i = 0; i < ROWS; ++i) sum[i] = vec4(0.0);

    for (int k = 0; k < K; k += 4) {
        // A 4×4 block of B is fetched once, and used for every row of the tile.
        mat4 b = mat4(rowOfB(column, k), rowOfB(column, k + 1),
                      rowOfB(column, k + 2), rowOfB(column, k + 3));

        // ROWS is a #define, so the compiler unrolls this and keeps sum in
        // registers. The last tile may hang over the matrix, hence the min.
        for (int i = 0; i < ROWS; ++i)
            sum[i] += b * texelFetch(A, ivec2(k / 4, min(top + i, lastRow)), 0);
    }
    block = sum;
}

// Twelve fetches now feed 128 multiply-adds; the naive product needs 256.
// Try: move ROWS from 1 to 8, and watch the kernel's time.
