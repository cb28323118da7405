//! title  Linear sampling
//! about  The texture unit blends four texels in one read, but with coarse weights.
//! param  N = 6 from 1 to 32
//! param  ZOOM = 30 from 1 to 64
//! input  A = uniform(N, N, 0, 1) clamp linear
//! let    place = clip((iota(N * ZOOM, 1) + 0.5) / ZOOM - 0.5, 0, N - 1)
//! let    weights = maximum(0, 1 - abs(place - iota(1, N)))
//! output N * ZOOM, N * ZOOM
//! # Loose on purpose: each of two weights may be a 256th out.
//! check  weights @ A @ weights.T within 2 / 256
#version 330 core

uniform sampler2D A;
in vec2 uv;
out float result;

// The result has more texels than A, so uv falls between the centres of A's.
// With "linear" above, texture gives the four nearest, weighted by nearness.
// Within half a texel of the edge there is nothing further out to blend with.
void main() {
    result = texture(A, uv).r;
}

// That suits lookup tables and pictures. But most GPUs keep the weights in only
// 8 bits, even for a float texture, so the error texture shows a fine grid
// there. The software renderer is more exact than they are.
// Try: take out "linear". Then blend four texelFetches yourself with mix.
