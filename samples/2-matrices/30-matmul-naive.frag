//! title  Matrix product, one cell per fragment
//! about  The textbook loop: a row of A times a column of B.
//! param  N = 256 from 1 to 1024
//! input  A = uniform(N, N, -1, 1)
//! input  B = uniform(N, N, -1, 1)
//! output rows(A), cols(B)
//! check  A @ B
#version 330 core

uniform sampler2D A, B;
out float result;

// On a CPU this is three nested loops. The outer two, over the result's rows
// and columns, are the fragments; only the inner one is left to write.
void main() {
    ivec2 cell = ivec2(gl_FragCoord.xy);  // x is the column, y the row
    int depth = textureSize(A, 0).x;      // A's columns, and B's rows

    float sum = 0.0;
    for (int k = 0; k < depth; ++k) {
        float a = texelFetch(A, ivec2(k, cell.y), 0).r;
        float b = texelFetch(B, ivec2(cell.x, k), 0).r;
        sum += a * b;
    }
    result = sum;
}

// Two fetches feed one multiply-add, and a fetch costs far more. The next two
// samples do the same arithmetic with fewer fetches.
// Try: start k at 1, and look at the error texture.
