//! title  Scan
//! param  R = 2
//! param  C = 8
//! input  A = randint(R, C, 1, 10)
//! output R, C
//! repeat ceil(log2(C)): A = output
//! check  cumsum(A, 1)
//! budget fetches 2
//! trial  R=7, C=3 seed 1
//! trial  R=1, C=37 seed 2
//! hint   The distance doubles with each step: it is `1 << iFrame`.
//! hint   A cell that is nearer than that to the start of its row is finished, and only copies itself.
#version 330 core
uniform sampler2D A;
uniform int iFrame;  // the step, from 0
out float result;

void main() {
    ivec2 cell = ivec2(gl_FragCoord.xy);  // x is the column, y the row
    result = texelFetch(A, cell, 0).r;
}
