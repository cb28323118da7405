//! title  Broadcast
//! param  R = 4
//! param  C = 6
//! input  U = uniform(R, 1, -1, 1)
//! input  V = uniform(1, C, -1, 1)
//! output R, C
//! check  U + V
//! trial  R=7, C=3 seed 1
//! trial  R=1, C=13 seed 2
//! hint   `U` is one texel wide, so its only x is 0.
//! hint   Read `U` at `ivec2(0, cell.y)`. What is the matching place in `V`?
#version 330 core
uniform sampler2D U, V;
out float result;

void main() {
    ivec2 cell = ivec2(gl_FragCoord.xy);  // x is the column, y the row
    result = texelFetch(U, ivec2(0), 0).r + texelFetch(V, ivec2(0), 0).r;
}
