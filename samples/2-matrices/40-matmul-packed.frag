//! title  Matrix product, four cells a texel
//! about  Fills all four channels, so that five fetches feed sixteen multiply-adds.
//! param  N = 256 from 1 to 2048
//! input  A = uniform(N, N, -1, 1) as f32x4
//! input  B = uniform(N, N, -1, 1) as f32x4
//! param  K = cols(A)
//! output rows(A), cols(B) as f32x4
//! check  A @ B
#version 330 core

// As f32x4 a texel holds four neighbouring columns, and a fetch brings all four.
uniform sampler2D A, B;
uniform int K;
out vec4 result;

void main() {
    ivec2 texel = ivec2(gl_FragCoord.xy);  // columns 4x to 4x + 3 of row y
    vec4 sum = vec4(0.0);

    // One texel of A meets four rows of B. Each row adds to all four cells.
    int k = 0;
    for (; k + 4 <= K; k += 4) {
        vec4 a = texelFetch(A, ivec2(k / 4, texel.y), 0);
        sum += a.r * texelFetch(B, ivec2(texel.x, k), 0)
             + a.g * texelFetch(B, ivec2(texel.x, k + 1), 0)
             + a.b * texelFetch(B, ivec2(texel.x, k + 2), 0)
             + a.a * texelFetch(B, ivec2(texel.x, k + 3), 0);
    }

    // K need not be a multiple of four, and B has no rows past K to fetch.
    for (; k < K; ++k) {
        float a = texelFetch(A, ivec2(k / 4, texel.y), 0)[k % 4];
        sum += a * texelFetch(B, ivec2(texel.x, k), 0);
    }
    result = sum;
}

// Try: set N to 5 and zoom in on A. The last texel of each row is padded with
// zeros, and the result drops the cells that fall in its own padding.
