//! title  A convolutional network, layer by layer
//! about  Convolution, ReLU, pooling, dense and softmax tell which way the stripes run.
//! param  degrees = 35.0 from 0 to 180
//! param  noise = 0.08 from 0 to 1
//! param  POOLED = 16 from 1 to 32
//! let    N = 2 * POOLED
//! let    turn = degrees * pi / 180
//! input  image = 0.5 + 0.4 * sin(2.2 * (iota(N, 1) * cos(turn) + iota(1, N) * sin(turn))) + noise * normal(N, N)
//! # The weights are designed, not trained: a filter for a line at 0°, 45°, 90° and 135°.
//! let    flat = [[-1, -1, -1], [2, 2, 2], [-1, -1, -1]] / 3
//! let    falling = eye(3) - 1 / 3
//! input  filters = channels(flat, falling[::-1], flat.T, falling) as f32x4
//! input  bias = [-0.1, -0.1, -0.1, -0.1] as f32x4
//! input  weights = (12 * tile(eye(4), POOLED ** 2, 1) + normal(N * N, 4, 0, 0.5)) / POOLED ** 2 as f32x4
//! let    map0 = maxpool(correlate(image, filters[:, 0::4]), 2)
//! let    map1 = maxpool(correlate(image, filters[:, 1::4]), 2)
//! let    map2 = maxpool(correlate(image, filters[:, 2::4]), 2)
//! let    map3 = maxpool(correlate(image, filters[:, 3::4]), 2)
//! let    maps = maximum(channels(map0, map1, map2, map3) + tile(bias, 1, POOLED), 0)
//! let    odds = exp(reshape(maps, 1, -1) @ weights)
//! check  odds / sum(odds) within 1e-4 relative
//! show   image as image
#version 330 core

// Each layer is a pass, and only the last four numbers come back to the CPU.
// A texel's four channels are four feature maps, so vec4 arithmetic runs four
// filters at once. Browser libraries pack their tensors in much this way.
out vec4 result;

vec4 fetch(sampler2D layer, int x, int y) {
    return texelFetch(layer, ivec2(x, y), 0);
}

//! pass   convolved = N, 4 * N
// The same 3×3 weights slide over the whole image, which is zero outside.
//! include cells
uniform sampler2D filters, bias;

void main() {
    ivec2 pixel = ivec2(gl_FragCoord.xy);
    result = fetch(bias, 0, 0);
    for (int y = 0; y < 3; ++y)
        for (int x = 0; x < 3; ++x)
            result += fetch(filters, x, y) * image_at(pixel + ivec2(x, y) - 1);
}

//! pass   rectified = N, 4 * N
// ReLU keeps what a filter found and drops the rest. It is a pass of its own
// only so that you can look at it; a library would fuse it with the last.
uniform sampler2D convolved;

void main() {
    result = max(texelFetch(convolved, ivec2(gl_FragCoord.xy), 0), 0.0);
}

//! pass   pooled = POOLED, 4 * POOLED
// The best of each 2×2 block: that a line is there matters more than where.
uniform sampler2D rectified;

void main() {
    int x = 2 * int(gl_FragCoord.x), y = 2 * int(gl_FragCoord.y);
    result = max(max(fetch(rectified, x, y), fetch(rectified, x + 1, y)),
                 max(fetch(rectified, x, y + 1), fetch(rectified, x + 1, y + 1)));
}

//! pass   scores = 1, 4
// The dense layer. Every feature votes for every class, by its row of weights.
uniform sampler2D pooled, weights;

void main() {
    result = vec4(0.0);
    for (int i = 0; i < POOLED * POOLED; ++i) {
        vec4 features = fetch(pooled, i % POOLED, i / POOLED);
        for (int map = 0; map < 4; ++map)
            result += features[map] * fetch(weights, 0, 4 * i + map);
    }
}

//! output 1, 4
// Softmax turns the scores into the chances of 0°, 45°, 90° and 135°. Taking
// off the best score first changes nothing, except that exp cannot overflow.
uniform sampler2D scores;

void main() {
    vec4 score = fetch(scores, 0, 0);
    float best = max(max(score.x, score.y), max(score.z, score.w));
    vec4 odds = exp(score - best);
    result = odds / dot(odds, vec4(1.0));
}

// Try: move degrees, and follow one channel through the layers. How much noise
// does it take to fool the network?
