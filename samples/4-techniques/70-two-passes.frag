//! title  Two passes
//! about  One shader finds each row's mean, and the next uses it to remove stripes.
//! param  N = 192 from 1 to 2048
//! param  stripes = 2.0 from 0 to 10
//! let    x = linspace(-4, 4, N)
//! input  A = sin(x * x + x.T * x.T) + stripes * normal(N, 1)
//! check  A - mean(A, 1)
#version 330 core

// The text above the first pass is shared by all of them.
uniform sampler2D A;
out float result;

//! pass   means = rows(A), 1
// Fragments cannot wait for one another, or see what the others wrote. When a
// step needs all of the step before, end the pass and begin another.
void main() {
    int row = int(gl_FragCoord.y), width = textureSize(A, 0).x;

    float sum = 0.0;
    for (int x = 0; x < width; ++x) sum += texelFetch(A, ivec2(x, row), 0).r;
    result = sum / float(width);
}

//! output rows(A), cols(A)
// What a pass drew is a texture of its name. It never leaves the GPU.
uniform sampler2D means;

void main() {
    ivec2 cell = ivec2(gl_FragCoord.xy);
    result = texelFetch(A, cell, 0).r
           - texelFetch(means, ivec2(0, cell.y), 0).r;
}

// Try: do it in one pass, where every fragment finds its row's mean for itself,
// and compare the times. Or run with --round-trips, to see what it would cost
// to read the means back and upload them again.
