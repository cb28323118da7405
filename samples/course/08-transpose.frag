//! title  Transpose
//! param  R = 4
//! param  C = 6
//! input  A = uniform(R, C, -1, 1)
//! output C, R
//! check  A.T
//! trial  R=7, C=3 seed 1
//! trial  R=1, C=13 seed 2
//! hint   Start from the cell that you are writing, and ask where its value comes from.
//! hint   `cell.yx` swaps the two coordinates.
#version 330 core
uniform sampler2D A;
out float result;

void main() {
    ivec2 cell = ivec2(gl_FragCoord.xy);  // x is the column, y the row
    result = texelFetch(A, ivec2(0, cell.x), 0).r;
}
