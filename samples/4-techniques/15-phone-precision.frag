//! title  Precision as on a phone
//! about  Takes mediump at its word: a smooth ripple breaks into steps as time goes on.
//! precision as-written
//! param  N = 128 from 1 to 1024
//! param  time = 200.0 from 0 to 500
//! let    x = linspace(-5, 5, N)
//! input  A = sqrt(x * x + x.T * x.T)
//! output rows(A), cols(A)
//! # Loose on purpose: at 16 bits a step is up to a 1,024th of the phase.
//! check  sin(A + time) within (time + 20) / 512
#version 300 es

// mediump promises only three digits, and numbers up to 16,384. A desktop
// browser ignores it and uses 32 bits, so this bug first shows on a phone.
// "precision as-written" above hands the words on to the driver. The software
// renderer then uses 16 bits; a desktop GPU may still use 32.
precision mediump float;

// A sampler has a precision of its own, which is lowp unless it says otherwise.
uniform mediump sampler2D A;
uniform float time;
out float result;

void main() {
    // Between 128 and 256, a 16-bit float moves in steps of an eighth.
    float phase = texelFetch(A, ivec2(gl_FragCoord.xy), 0).r + time;
    result = sin(phase);
}

// Try: move time to 0 and back, and look at the error texture. Then cure it,
// by writing highp in both places.
