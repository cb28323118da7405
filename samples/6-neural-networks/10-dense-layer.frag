//! title  A dense layer
//! about  A matrix product, a bias and ReLU in one shader, for a whole batch at once.
//! param  BATCH = 128 from 1 to 1024
//! param  INPUTS = 64 from 1 to 1024
//! param  NEURONS = 96 from 1 to 1024
//! param  threshold = 0.3 from -2 to 2
//! # Each row is a bump, a little further along than in the row before.
//! input  X = exp(-40 * (linspace(0, 1, INPUTS) - linspace(0, 1, BATCH).T) ** 2)
//! input  W = normal(INPUTS, NEURONS, 0, 2 / sqrt(INPUTS))
//! input  bias = normal(1, NEURONS, -threshold, 0.1)
//! output rows(X), cols(W)
//! check  maximum(X @ W + bias, 0)
#version 330 core

// X has a row for each example, and W a column of weights for each neuron.
uniform sampler2D X, W, bias;
out float result;

// One fragment is one neuron looking at one example.
void main() {
    int neuron = int(gl_FragCoord.x), example = int(gl_FragCoord.y);

    float sum = texelFetch(bias, ivec2(neuron, 0), 0).r;
    for (int k = 0; k < textureSize(X, 0).x; ++k)
        sum += texelFetch(X, ivec2(k, example), 0).r
             * texelFetch(W, ivec2(neuron, k), 0).r;

    // On paper the product, the bias and ReLU are three steps. As three passes
    // they would write and read the whole result three times; "fused" like
    // this, the last two cost nothing.
    result = max(sum, 0.0);
}

// The weights are random, yet each neuron fires for its own stretch of inputs.
// Try: move threshold. Then set BATCH to 1, and compare the time per example:
// W has to be uploaded either way.
