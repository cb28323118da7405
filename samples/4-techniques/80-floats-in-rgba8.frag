//! title  Floats in RGBA8
//! about  A float's four bytes travel as a colour, where there are no float textures.
//! param  N = 64 from 1 to 1024
//! param  gain = 1000.0 from -10000 to 10000
//! let    x = linspace(-3, 3, N)
//! input  A = x * exp(-x * x - x.T * x.T) as rgba8-float
//! output rows(A), cols(A) as rgba8-float
//! check  gain * A
#version 100
precision highp float;
precision highp int;

// Plain WebGL 1 has only textures of bytes, and a byte is two or three digits.
// So the CPU uploads the bytes of a Float32Array as if they were colours. This
// helper puts sign, exponent and mantissa together again, and takes them apart.
//! include rgba8-float

uniform highp sampler2D A;
uniform float gain;
varying vec2 uv;

void main() {
    float value = decodeFloat(texture2D(A, uv));
    gl_FragColor = encodeFloat(gain * value);
}

// The alpha channel is now the sign and most of the exponent, so nothing may
// treat these as colours: no blending, no linear sampling, no premultiplying.
// Try: zoom in on A until its bytes appear. Then leave out both helpers, and
// multiply the colour itself by gain.
