//! title  Several outputs
//! about  One pass writes four textures: a step of the Haar wavelet transform.
//! param  HALF = 64 from 1 to 512
//! let    x = linspace(-1, 1, 2 * HALF)
//! input  A = (x * x + x.T * x.T < 0.7) * (1 - 0.7 * (abs(x) + abs(x.T) < 0.5))
//! let    a = A[::2, ::2]
//! let    b = A[::2, 1::2]
//! let    c = A[1::2, ::2]
//! let    d = A[1::2, 1::2]
//! check  vstack(hstack(a + b + c + d, a - b + c - d), hstack(a + b - c - d, a - b - c + d)) / 4
#version 330 core

//! pass   average, across, down, diagonal = HALF, HALF
// Each `out` variable is a texture of its own, a "colour target", and the pass
// line names them in order. All have the same size, and a GPU has at least
// eight. Four passes would do the same job, but fetch everything four times.
uniform sampler2D A;
out float mean, leftLessRight, topLessBottom, twist;

void main() {
    ivec2 corner = 2 * ivec2(gl_FragCoord.xy);
    float a = texelFetch(A, corner, 0).r;
    float b = texelFetch(A, corner + ivec2(1, 0), 0).r;
    float c = texelFetch(A, corner + ivec2(0, 1), 0).r;
    float d = texelFetch(A, corner + ivec2(1, 1), 0).r;

    mean = (a + b + c + d) / 4.0;
    leftLessRight = (a - b + c - d) / 4.0;
    topLessBottom = (a + b - c - d) / 4.0;
    twist = (a - b - c + d) / 4.0;
}

//! output 2 * HALF, 2 * HALF
// This only lays the four out in quarters, as wavelets are usually drawn.
uniform sampler2D average, across, down, diagonal;
out float result;

void main() {
    ivec2 quarter = ivec2(gl_FragCoord.xy) / HALF;
    ivec2 cell = ivec2(gl_FragCoord.xy) % HALF;
    vec4 parts = vec4(texelFetch(average, cell, 0).r,
                      texelFetch(across, cell, 0).r,
                      texelFetch(down, cell, 0).r,
                      texelFetch(diagonal, cell, 0).r);
    result = parts[2 * quarter.y + quarter.x];
}

// Three of the quarters are nearly all zero, which is why wavelets compress.
// Try: make the last pass rebuild A from the four, with A as the check.
