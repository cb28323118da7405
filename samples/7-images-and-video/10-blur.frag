//! title  Gaussian blur, in two passes
//! about  Blurring across and then down does the work of a whole square of weights.
//! param  N = 256 from 1 to 1024
//! param  sigma = 3.0 from 0.3 to 12
//! param  RADIUS = ceil(3 * sigma)
//! let    x = linspace(-1, 1, N)
//! input  A = (sin(8 * (x + 1.2) ** 2) > 0) ^ (x * x + x.T * x.T < 0.4)
//! let    bell = exp(-0.5 * ((iota(1, 2 * RADIUS + 1) - RADIUS) / sigma) ** 2)
//! check  convolve(A, bell.T * bell / sum(bell) ** 2, "clamp") within 1e-5
//! show   A as image
//! show   across as image
//! show   output as image
#version 330 core

uniform float sigma;
out float result;

// A Gaussian is "separable": its square of weights is a column times a row. At
// a radius of 9, two passes of 19 fetches replace one of 361. The check uses
// the whole square.
float blur(sampler2D image, ivec2 direction) {
    ivec2 pixel = ivec2(gl_FragCoord.xy), last = textureSize(image, 0) - 1;

    float sum = 0.0, weights = 0.0;
    for (int i = -RADIUS; i <= RADIUS; ++i) {
        // Repeat the edge. Zeros outside would darken the border.
        ivec2 source = clamp(pixel + i * direction, ivec2(0), last);
        float weight = exp(-0.5 * float(i * i) / (sigma * sigma));
        sum += weight * texelFetch(image, source, 0).r;
        weights += weight;
    }
    return sum / weights;
}

//! pass   across = rows(A), cols(A)
uniform sampler2D A;

void main() { result = blur(A, ivec2(1, 0)); }

//! output rows(A), cols(A)
uniform sampler2D across;

void main() { result = blur(across, ivec2(0, 1)); }

// Try: move sigma, and see which stripes vanish first. Then load a grey
// photograph as A.
