//! title  Map
//! param  R = 4
//! param  C = 6
//! input  A = uniform(R, C, -2, 2)
//! check  A * A + 1
//! trial  R=7, C=3 seed 1
//! trial  R=1, C=13 seed 2
//! hint   `texelFetch(A, cell, 0)` reads one texel. The 0 is the mipmap level, and is always 0 here.
//! hint   A texel has four channels. The number is in `.r`.
#version 330 core
uniform sampler2D A;
out float result;

void main() {
    ivec2 cell = ivec2(gl_FragCoord.xy);  // x is the column, y the row
    result = 0.0;
}
