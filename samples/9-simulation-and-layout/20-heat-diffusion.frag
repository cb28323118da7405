//! title  Heat diffusion
//! about  A differential equation by small steps: each cell drifts towards its neighbours.
//! param  N = 96 from 2 to 512
//! param  STEPS = 100 from 1 to 1000
//! param  rate = 0.2 from 0 to 0.25
//! let    x = linspace(-1, 1, N)
//! let    ring = abs((x + 0.2) ** 2 + (x.T + 0.1) ** 2 - 0.3) < 0.1
//! let    bar = (abs(x - 0.6) < 0.1) & (abs(x.T - 0.3) < 0.6)
//! input  A = 20 + 80 * ring - 60 * bar clamp
//! let    stencil = [[0, rate, 0], [rate, 1 - 4 * rate, rate], [0, rate, 0]]
//! output rows(A), cols(A)
//! repeat STEPS: A = output
//! check  iterate(STEPS, X = A, convolve(X, stencil, "clamp"))
#version 330 core

uniform sampler2D A;
uniform float rate;
in vec2 uv;
out float result;

// The sampler is the boundary condition. With "clamp" the cell beyond the edge
// is as warm as the edge, so no heat flows out: the plate is insulated.
float at(int right, int down) {
    return texture(A, uv + vec2(right, down) / vec2(textureSize(A, 0))).r;
}

// Heat flows in from each neighbour in proportion to how much warmer it is.
// rate is the diffusivity times the time step, over the square of a cell's side.
void main() {
    float here = at(0, 0);
    float inflow = at(-1, 0) + at(1, 0) + at(0, -1) + at(0, 1) - 4.0 * here;
    result = here + rate * inflow;
}

// Halving the cells' side therefore takes four times the steps, on four times
// the cells. The upload is paid once, so many steps favour the GPU.
// Try: type a rate of 0.26. Each cell now overshoots its neighbours, and a
// chessboard grows out of nothing.
