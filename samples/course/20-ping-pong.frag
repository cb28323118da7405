//! title  Ping-pong
//! param  R = 4
//! param  C = 12
//! param  STEPS = 5
//! input  A = uniform(R, C, 0, 1)
//! output R, C
//! check  iterate(STEPS, X = A, convolve(X, [0.25, 0.5, 0.25], "wrap"))
//! budget fetches 3
//! trial  R=7, C=5, STEPS=2 seed 1
//! trial  R=1, C=13, STEPS=8 seed 2
//! hint   The shader is right as it is. A loop inside it could not see what its neighbours computed.
//! hint   Add a header line below `output`, of the form `//! repeat COUNT: INPUT = output`.
#version 330 core
uniform sampler2D A;
out float result;

void main() {
    ivec2 cell = ivec2(gl_FragCoord.xy);  // x is the column, y the row
    int width = textureSize(A, 0).x;
    float left = texelFetch(A, ivec2((cell.x + width - 1) % width, cell.y), 0).r;
    float right = texelFetch(A, ivec2((cell.x + 1) % width, cell.y), 0).r;
    result = 0.25 * left + 0.5 * texelFetch(A, cell, 0).r + 0.25 * right;
}
