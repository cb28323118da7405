//! title  Matrix times vector
//! about  One fragment a row: sine waves in the columns add up to a square wave.
//! param  N = 256 from 1 to 4096
//! param  WAVES = 32 from 1 to 1024
//! let    odd = 2 * iota(1, WAVES) + 1
//! input  A = sin(linspace(0, 2 * pi, N).T * odd)
//! input  x = (4 / pi / odd).T
//! output rows(A), 1
//! check  A @ x
#version 330 core

// A vector is a matrix like any other. x has one column, so its texture is one
// texel wide, and its element k is at (0, k).
uniform sampler2D A, x;
out float result;

void main() {
    int row = int(gl_FragCoord.y);

    float sum = 0.0;
    for (int k = 0; k < textureSize(A, 0).x; ++k)
        sum += texelFetch(A, ivec2(k, row), 0).r
             * texelFetch(x, ivec2(0, k), 0).r;
    result = sum;
}

// Every cell of A is uploaded to be used once, and N fragments are too few to
// keep a GPU busy. This pays only if A is on the GPU already. The product of
// two matrices, which comes next, uses each cell N times.
// Try: move WAVES down to 1 and up again, and watch the corners sharpen.
