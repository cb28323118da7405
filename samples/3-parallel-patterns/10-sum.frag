//! title  Sum, by repeated shrinking
//! about  Four million numbers become one, in passes that never leave the GPU.
//! param  N = 4194304 from 1 to 16777216
//! param  BLOCK = 4 from 2 to 32
//! input  A = uniform(1, N, 0, 1) folded
//! let    width = texels(A)[0, 0]
//! let    height = texels(A)[0, 1]
//! output (height + BLOCK - 1) // BLOCK, (width + BLOCK - 1) // BLOCK
//! repeat until 1x1: A = output
//! check  sum(A)
#version 330 core

// N values are too many for one row of a texture, so "folded" lays them out in
// rows, with zeros after the last. For a sum their places do not matter.
uniform sampler2D A;
out float result;

// Fragments cannot share a running total. So each adds up its own block, and
// "repeat" feeds the smaller texture back in as A until one texel is left.
// Adding in a tree also rounds far less than one long chain does.
void main() {
    ivec2 size = textureSize(A, 0);
    ivec2 corner = BLOCK * ivec2(gl_FragCoord.xy);

    float sum = 0.0;
    for (int y = 0; y < BLOCK; ++y) {
        for (int x = 0; x < BLOCK; ++x) {
            // The last blocks hang over the edge, where a fetch is undefined.
            ivec2 place = corner + ivec2(x, y);
            float value = texelFetch(A, min(place, size - 1), 0).r;
            sum += all(lessThan(place, size)) ? value : 0.0;
        }
    }
    result = sum;
}

// Look at the Timing panel. The CPU adds each number as it reads it, but the
// GPU has to be sent it first: set-up and transfer often cost more than the kernel.
// Try: move BLOCK, and look at each step in the Textures panel.
