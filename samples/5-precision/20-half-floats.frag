//! title  Half floats
//! about  Half the bytes and three digits: a smooth hill turns into terraces.
//! param  N = 128 from 1 to 1024
//! param  altitude = 2040.0 from 1 to 60000
//! let    x = linspace(-2, 2, N)
//! input  A = altitude + 20 * exp(-x * x - 2 * x.T * x.T)
//! # Loose on purpose: one step of a half. A driver may round, or cut off.
//! check  A within 2 ** -10 relative
#version 330 core

uniform sampler2D A;

//! pass   stored = rows(A), cols(A) as f16
// The shader works in 32 bits as ever. The loss comes when its output is stored
// in a texture of halves: 11 significant bits, and nothing above 65,504.
out float height;

void main() {
    height = texelFetch(A, ivec2(gl_FragCoord.xy), 0).r;
}

//! output rows(A), cols(A)
// Reading a half gives a float again, but not the bits that were dropped.
uniform sampler2D stored;
out float result, lost;

void main() {
    ivec2 cell = ivec2(gl_FragCoord.xy);
    result = texelFetch(stored, cell, 0).r;
    lost = texelFetch(A, cell, 0).r - result;
}

// The terraces are 1 high up to 2,048, and 2 high above it. Halves suit colours
// and the weights of a network, but not small changes to a large number.
// Try: move altitude. Then store the height above altitude, and add it back.
