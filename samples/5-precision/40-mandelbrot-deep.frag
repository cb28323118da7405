//! title  A deep Mandelbrot zoom in df64
//! about  Pairs of floats draw a view where one float cannot tell the pixels apart.
//! param  N = 160 from 2 to 512
//! param  depth = 7.5 from 0 to 9
//! param  STEPS = 130 from 20 to 400
//! param  pixel = 3 * 10 ** -depth / N
//! let    offsets = pixel * (iota(1, N) - N / 2 + 0.25)
//! input  X = -0.1010963638456222 + offsets as df64
//! input  Y = 0.9562865108091415 + offsets.T as df64
//! output N, N
//! let    gap = iterate(STEPS, x = 0, y = 0, u = 0, v = 0, gap = 0; w = 2 * (x * u - y * v) + pixel, v = 2 * (x * v + y * u), u = w, w = x * x - y * y + X, y = 2 * x * y + Y, x = w, r = x * x + y * y, gap = where((gap == 0) & (r > 1e4), sqrt(r / (u * u + v * v)) * log(r) / 2, gap); gap)
//! check  gap / (gap + 2) within 0.01
//! show   output as image
//! show   single as image
#version 400 core
//! include df64

// Neighbouring pixels differ in the tenth digit, and a float has seven. As df64
// a number is a vec2, whose y holds what its x rounded off: about 14 digits.
uniform sampler2D X, Y;
uniform float pixel;
out float result, single;

// Repeats z = z² + c until z escapes. How fast z changes with c, its slope,
// then tells how many pixels away the set is: 0 is on it, and 1 far from it.
// Only z needs the extra digits, so the slope is a plain complex number.
float shade(vec2 cx, vec2 cy) {
    vec2 x = df64(0.0), y = df64(0.0), slope = vec2(0.0);
    for (int i = 0; i < STEPS; ++i) {
        slope = 2.0 * mat2(x.x, y.x, -y.x, x.x) * slope + vec2(pixel, 0.0);

        vec2 squares = df64Mul(df64Add(x, y), df64Sub(x, y));  // x² - y²
        y = df64Add(2.0 * df64Mul(x, y), cy);  // doubling both parts is exact
        x = df64Add(squares, cx);

        float size = length(vec2(x.x, y.x));
        if (size > 100.0) {
            float far = size * log(size);
            return far / (far + 2.0 * length(slope));
        }
    }
    return 0.0;
}

void main() {
    ivec2 cell = ivec2(gl_FragCoord.xy);
    vec2 cx = decodeDf64(texelFetch(X, ivec2(cell.x, 0), 0));
    vec2 cy = decodeDf64(texelFetch(Y, ivec2(0, cell.y), 0));
    result = shade(cx, cy);

    // For comparison: the same view when c is only a float.
    single = shade(df64(cx.x), df64(cy.x));
}

// Try: look at single, and move depth from 4 to 7 to see it fall into blocks.
// Then type a depth of 13, where df64 runs out in its turn.
