//! title  A stencil
//! param  R = 4
//! param  C = 6
//! input  A = uniform(R + 2, C + 2, 0, 1)
//! output R, C
//! check  correlate(A, ones(3, 3), "valid") / 9
//! trial  R=7, C=3 seed 1
//! trial  R=1, C=13 seed 2
//! hint   The window of output cell (0, 0) covers x and y from 0 to 2.
//! hint   Use two loops from 0 to 2, and fetch at `cell + ivec2(x, y)`.
#version 330 core
uniform sampler2D A;
out float result;

void main() {
    ivec2 cell = ivec2(gl_FragCoord.xy);  // x is the column, y the row
    result = texelFetch(A, cell + 1, 0).r;
}
