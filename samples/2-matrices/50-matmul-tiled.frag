//! title  Matrix product, a block of cells per fragment
//! about  Eight colour targets let one fragment compute 4×8 cells and reuse what it fetches.
//! param  N = 256 from 1 to 2048
//! param  ROWS = 4 from 1 to 4
//! input  A = uniform(N, N, -1, 1) as f32x4
//! input  B = uniform(N, N, -1, 1) as f32x4
//! param  K = cols(A)
//! output rows(A), cols(B) as f32x4 tile ROWS, 8
//! check  A @ B
#version 330 core

uniform sampler2D A, B;
uniform int K;

// A fragment cannot choose where it writes, but it can write to several
// textures at once. "tile" above says that these outputs are ROWS rows of two
// texels each; the engine puts them together, and counts that as kernel time.
out vec4 block[2 * ROWS];

// The rows past B's last meet the zeros that pad A, and add nothing.
vec4 rowOfB(int x, int k) {
    vec4 row = texelFetch(B, ivec2(x, min(k, K - 1)), 0);
    return k < K ? row : vec4(0.0);
}

mat4 fourRowsOfB(int x, int k) {
    return mat4(rowOfB(x, k), rowOfB(x, k + 1), rowOfB(x, k + 2), rowOfB(x, k + 3));
}

void main() {
    // The last tiles may hang over the matrix, hence the two calls of min.
    int left = 2 * int(gl_FragCoord.x);
    int right = min(left + 1, textureSize(B, 0).x - 1);
    int top = ROWS * int(gl_FragCoord.y);
    int lastRow = textureSize(A, 0).y - 1;

    vec4 sum[2 * ROWS];
    for (int i = 0; i < 2 * ROWS; ++i) sum[i] = vec4(0.0);

    for (int k = 0; k < K; k += 4) {
        // Two 4×4 blocks of B are fetched once, and used for every row.
        mat4 leftOfB = fourRowsOfB(left, k), rightOfB = fourRowsOfB(right, k);

        // ROWS is a #define, so the compiler unrolls this and keeps sum in
        // registers.
        for (int i = 0; i < ROWS; ++i) {
            vec4 a = texelFetch(A, ivec2(k / 4, min(top + i, lastRow)), 0);
            sum[2 * i] += leftOfB * a;
            sum[2 * i + 1] += rightOfB * a;
        }
    }
    block = sum;
}

// Twelve fetches now feed 128 multiply-adds; the naive product needs 256.
// Try: move ROWS from 1 to 4, and watch the kernel's time.
