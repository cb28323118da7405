//! title  Cell by cell
//! about  Each cell of the result comes from the same cell of an input.
//! param  N = 8
//! input  A = uniform(N, N, 0, 1)
//! check  2 * A
#version 330 core
uniform sampler2D A;
out float result;

void main() {
    ivec2 cell = ivec2(gl_FragCoord.xy);  // x: column, y: row
    result = 2.0 * texelFetch(A, cell, 0).r;
}
