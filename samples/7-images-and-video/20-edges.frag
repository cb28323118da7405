//! title  Edges, by Sobel's filter
//! about  A stencil: each pixel looks at its eight neighbours to find how steep it is.
//! param  N = 256 from 1 to 2048
//! param  noise = 0.01 from 0 to 0.3
//! let    x = linspace(-1, 1, N)
//! let    disc = (x + 0.25) ** 2 + (x.T + 0.2) ** 2 < 0.3
//! let    diamond = abs(x - 0.3) + abs(x.T - 0.25) < 0.6
//! input  A = 0.2 + 0.1 * x + 0.4 * disc + 0.25 * diamond + noise * normal(N, N) clamp
//! let    sobel = [[-1, 0, 1], [-2, 0, 2], [-1, 0, 1]] / 4
//! let    dx = correlate(A, sobel, "clamp")
//! let    dy = correlate(A, sobel.T, "clamp")
//! output rows(A), cols(A)
//! check  sqrt(dx * dx + dy * dy) within 1e-5
//! show   A as image
//! show   output as image
#version 330 core

uniform sampler2D A;
in vec2 uv;
out float result;

// "clamp" above repeats the edge, so the border is not taken for an edge.
float at(int right, int down) {
    return texture(A, uv + vec2(right, down) / vec2(textureSize(A, 0))).r;
}

// Each slope is a difference one way, smoothed by 1 2 1 the other way.
// Neighbouring fragments fetch mostly the same texels, which the texture cache
// serves; that is why stencils suit a GPU so well.
void main() {
    float across = at(1, -1) + 2.0 * at(1, 0) + at(1, 1)
                 - at(-1, -1) - 2.0 * at(-1, 0) - at(-1, 1);
    float down = at(-1, 1) + 2.0 * at(0, 1) + at(1, 1)
               - at(-1, -1) - 2.0 * at(0, -1) - at(1, -1);
    result = length(vec2(across, down)) / 4.0;
}

// Try: raise noise, which a difference magnifies. Then put the two passes of
// the blur sample in front, as Canny's detector does.
