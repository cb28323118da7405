//! title  Minimum and maximum
//! about  Two reductions in the same passes, then used to stretch a dull image from 0 to 1.
//! param  N = 300 from 2 to 2048
//! param  BLOCK = 4 from 2 to 16
//! let    x = linspace(-5, 5, N)
//! input  A = 0.5 + 0.02 * sin(x * x.T) + 0.004 * x + normal(N, N, 0, 0.002)
//! check  (A - min(A)) / (max(A) - min(A))
//! show   output as image
#version 330 core

float fetch(sampler2D matrix, ivec2 cell) {
    return texelFetch(matrix, cell, 0).r;
}

//! pass   lowest, highest = rows(A), cols(A)
// To begin with, each cell is the lowest and the highest of itself alone.
uniform sampler2D A;
out float low, high;

void main() {
    low = high = fetch(A, ivec2(gl_FragCoord.xy));
}

//! pass   lower, higher = ceil(rows(lowest) / BLOCK), ceil(cols(lowest) / BLOCK)
// Any operation that may be regrouped can shrink a texture as the sum does. But
// a block that hangs over the edge must not be filled with zeros now: 0 would
// win the minimum. Reading the last cell twice changes nothing, so do that.
uniform sampler2D lowest, highest;
out float low, high;

void main() {
    ivec2 corner = BLOCK * ivec2(gl_FragCoord.xy);
    ivec2 last = textureSize(lowest, 0) - 1;

    low = fetch(lowest, corner);
    high = fetch(highest, corner);
    for (int i = 1; i < BLOCK * BLOCK; ++i) {
        ivec2 cell = min(corner + ivec2(i % BLOCK, i / BLOCK), last);
        low = min(low, fetch(lowest, cell));
        high = max(high, fetch(highest, cell));
    }
}
//! repeat until 1x1: lowest = lower, highest = higher

//! output rows(A), cols(A)
// The two numbers are never read back. This pass fetches them where they lie,
// so the CPU does not have to wait for the GPU in between.
uniform sampler2D A, lower, higher;
out float result;

void main() {
    float low = fetch(lower, ivec2(0)), high = fetch(higher, ivec2(0));
    result = (fetch(A, ivec2(gl_FragCoord.xy)) - low) / (high - low);
}

// Try: start low at 0.0, as a sum would.
