//! title  Dot products
//! param  R = 4
//! param  C = 6
//! input  A = uniform(R, C, -1, 1)
//! input  B = uniform(R, C, -1, 1)
//! output R, 1
//! check  sum(A * B, 1)
//! trial  R=7, C=3 seed 1
//! trial  R=1, C=13 seed 2
//! hint   `textureSize(A, 0).x` is the length of a row.
//! hint   Keep a running sum in a local variable, and fetch at `ivec2(k, cell.y)`.
#version 330 core
uniform sampler2D A, B;
out float result;

void main() {
    ivec2 cell = ivec2(gl_FragCoord.xy);  // x is the column, y the row
    result = texelFetch(A, cell, 0).r * texelFetch(B, cell, 0).r;
}
