//! title  Time steps
//! about  Feeds each result back in as the next step's input.
//! param  N = 8
//! param  STEPS = 10
//! input  A = uniform(N, N, 0, 1)
//! output rows(A), cols(A)
//! repeat STEPS: A = output
//! check  iterate(STEPS, X = A, 0.5 * X + 1)
#version 330 core
uniform sampler2D A;
out float result;

void main() {
    result = 0.5 * texelFetch(A, ivec2(gl_FragCoord.xy), 0).r + 1.0;
}
