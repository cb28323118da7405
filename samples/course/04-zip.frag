//! title  Zip
//! param  R = 4
//! param  C = 6
//! param  SCALE = 3.0
//! input  A = uniform(R, C, -1, 1)
//! input  B = uniform(R, C, -1, 1)
//! check  SCALE * A + B
//! trial  R=7, C=3, SCALE=-0.5 seed 1
//! trial  R=1, C=13 seed 2
//! hint   Declare a second sampler. Its name must be that of the input.
//! hint   Fetch `B` at the same `cell`, and add it.
#version 330 core
uniform sampler2D A;
uniform float SCALE;
out float result;

void main() {
    ivec2 cell = ivec2(gl_FragCoord.xy);
    result = SCALE * texelFetch(A, cell, 0).r;
}
