//! title  Arithmetic, cell by cell
//! about  The whole idea: matrices are textures, and a fragment computes one cell.
//! param  N = 64 from 1 to 1024
//! param  gain = 2.0 from -4 to 4
//! let    x = linspace(-6, 6, N)
//! input  A = float32(sin(x) * cos(x.T))
//! input  B = uniform(N, N, -0.5, 0.5)
//! output rows(A), cols(A)
//! check  gain * A + B
#version 330 core

// Each input line above fills the texture of its name. A param that the
// shader declares as a uniform is set without compiling again.
uniform sampler2D A, B;
uniform float gain;

out float result;

// There is no loop over the cells. The GPU draws a rectangle over the whole
// result, and runs main once for every texel that it covers.
void main() {
    ivec2 cell = ivec2(gl_FragCoord.xy);  // x is the column, y the row

    // A texel has the channels r, g, b and a. The format f32 uses only r.
    float a = texelFetch(A, cell, 0).r;
    float b = texelFetch(B, cell, 0).r;

    result = gain * a + b;
}

// Try: change + to - in main, and watch the check fail. Then mend the check.
// The Timing panel shows why this is not worth a GPU: two operations a cell
// cost far less than carrying the cell there and back.
