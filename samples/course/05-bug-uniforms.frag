//! title  Find the bug: all zeros
//! param  R = 4
//! param  C = 6
//! input  A = uniform(R, C, 1, 2)
//! input  B = uniform(R, C, 1, 2)
//! check  A * B
//! trial  R=7, C=3 seed 1
//! trial  R=1, C=13 seed 2
//! hint   Read the warnings in the Problems panel. What sets `a` and `b`?
//! hint   A `uniform float` is one number for the whole draw, not one for each cell.
//! hint   Declare `uniform sampler2D A, B;` and fetch from both at `ivec2(gl_FragCoord.xy)`.
#version 330 core
uniform float a;  // the first matrix
uniform float b;  // the second matrix
out float result;

void main() {
    result = a * b;
}
