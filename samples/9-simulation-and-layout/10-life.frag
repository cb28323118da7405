//! title  Conway's Game of Life
//! about  Ping-pong: two textures take turns as the old generation and the new.
//! param  N = 128 from 3 to 512
//! param  STEPS = 100 from 1 to 1000
//! param  density = 0.3 from 0 to 1
//! input  A = uniform(N, N) < density wrap
//! output rows(A), cols(A)
//! repeat STEPS: A = output
//! check  iterate(STEPS, X = A; n = convolve(X, ones(3, 3), "wrap") - X, X = (n == 3) | (n == 2) & (X == 1); X) within 0
//! show   A as image
//! show   output as image
#version 330 core

uniform sampler2D A;
in vec2 uv;
out float result;

// "wrap" above joins the edges, so a glider that leaves comes back opposite.
int alive(int right, int down) {
    return int(texture(A, uv + vec2(right, down) / vec2(textureSize(A, 0))).r);
}

// A pass must not read the texture that it writes: some neighbours would be new
// already. So "repeat" keeps two textures, and swaps them after each step. All
// the generations stay on the GPU, and only the last is read back.
void main() {
    int neighbours = alive(-1, -1) + alive(0, -1) + alive(1, -1)
                   + alive(-1,  0)                + alive(1,  0)
                   + alive(-1,  1) + alive(0,  1) + alive(1,  1);

    bool born = neighbours == 3;
    bool survives = neighbours == 2 && alive(0, 0) == 1;
    result = float(born || survives);
}

// Try: play the steps. Then start from the five cells that take over a thousand
// generations to settle: pad([[0, 1, 1], [1, 1, 0], [0, 1, 0]], 62).
