//! title  Histogram, by scatter
//! about  Each value becomes a point that lands on its bin, and blending counts them.
//! param  N = 256 from 1 to 1024
//! param  WIDTH = 4 from 1 to 64
//! param  BINS = ceil(256 / WIDTH)
//! let    x = linspace(-1, 1, N)
//! let    disc = x * x + x.T * x.T < 0.5
//! input  A = clip(round(70 + 110 * disc + normal(N, N, 0, 18)), 0, 255) / 255
//! output 1, BINS
//! check  bincount(round(255 * A) // WIDTH, BINS)
//! show   A as image

//! vertex rows(A) * cols(A) points add
#version 330 core

// A fragment cannot choose where it writes, but a vertex can. This stage runs
// once for each cell of A, which it gets as the attribute of that name.
in float A;

void main() {
    int bin = int(round(255.0 * A)) / WIDTH;  // WIDTH grey levels share a bin

    // Aim at the centre of the bin's texel, in clip space from -1 to 1. A point
    // on the border between two texels could land in either.
    float x = (float(bin) + 0.5) / float(BINS);
    gl_Position = vec4(2.0 * x - 1.0, 0.0, 0.0, 1.0);
    gl_PointSize = 1.0;
}

//! fragment
#version 330 core

// "add" above starts the result at zero and turns on additive blending, so the
// GPU adds this 1 to the texel, however many points arrive there at once.
out float count;

void main() {
    count = 1.0;
}

// The two humps are the dark ground and the bright disc.
// Try: take out "add". Then put it back, and hand a weight from the vertex
// stage to the fragment stage, to sum each bin's values instead.
