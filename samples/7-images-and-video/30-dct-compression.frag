//! title  Compression by 8×8 DCT
//! about  The lossy heart of JPEG: transform each block, round, and transform back.
//! param  quality = 25 from 1 to 100
//! param  BLOCKS = 16 from 1 to 48
//! let    N = 8 * BLOCKS
//! let    x = linspace(-1, 1, N)
//! let    disc = (x + 0.2) ** 2 + (x.T + 0.2) ** 2 < 0.3
//! input  A = round(where(disc, 200 + 40 * x, 90 + 40 * x.T + 30 * sin(9 * (x + 1) * (x.T + 1)))) / 255
//! # Row k of the basis is a cosine of k half waves.
//! let    k = iota(8, 1)
//! input  basis = cos(pi * k * (k.T + 0.5) / 8) * where(k == 0, sqrt(1 / 8), 1 / 2)
//! let    coarseness = where(quality < 50, 50 / quality, 2 - quality / 50)
//! input  steps = maximum(1, coarseness * (12 + 7 * (k + k.T)))
//! let    block = iota(N, 1) // 8
//! let    D = tile(basis, BLOCKS, BLOCKS) * (block == block.T)
//! let    Q = tile(steps, BLOCKS, BLOCKS)
//! check  (D.T @ (round(D @ (255 * A - 128) @ D.T / Q) * Q) @ D + 128) / 255
//! show   A as image
//! show   output as image
#version 330 core

uniform sampler2D basis, steps;
out float result;

float fetch(sampler2D matrix, ivec2 cell) {
    return texelFetch(matrix, cell, 0).r;
}

// A block is a sum of 64 patterns, each a cosine across times a cosine down.
float pattern(ivec2 frequency, ivec2 pixel) {
    return fetch(basis, ivec2(pixel.x, frequency.x))
         * fetch(basis, ivec2(pixel.y, frequency.y));
}

//! pass   levels = rows(A), cols(A)
// Each fragment measures one pattern in its block, and rounds that to a whole
// number of steps. The eye misses fine patterns, so their steps are larger.
// Most levels come out as 0, and a file stores those in almost no space.
uniform sampler2D A;

void main() {
    ivec2 frequency = ivec2(gl_FragCoord.xy) % 8;
    ivec2 corner = ivec2(gl_FragCoord.xy) - frequency;

    float amount = 0.0;
    for (int i = 0; i < 64; ++i) {
        ivec2 pixel = ivec2(i % 8, i / 8);
        float grey = 255.0 * fetch(A, corner + pixel) - 128.0;
        amount += grey * pattern(frequency, pixel);
    }
    result = roundEven(amount / fetch(steps, frequency));
}

//! output rows(A), cols(A)
// The decoder adds the patterns up again. Only the rounding lost anything.
uniform sampler2D levels;

void main() {
    ivec2 pixel = ivec2(gl_FragCoord.xy) % 8;
    ivec2 corner = ivec2(gl_FragCoord.xy) - pixel;

    float grey = 0.0;
    for (int i = 0; i < 64; ++i) {
        ivec2 frequency = ivec2(i % 8, i / 8);
        float level = fetch(levels, corner + frequency);
        grey += level * fetch(steps, frequency) * pattern(frequency, pixel);
    }
    result = (grey + 128.0) / 255.0;
}

// Try: lower quality. First ripples appear round the disc, and then the blocks.
// Zoom in on levels, and count how few numbers of a block are left.
