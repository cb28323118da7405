//! title  Where floats skip whole numbers
//! about  Above 2²⁴ a float32 cannot count: consecutive integers fall into steps.
//! param  POWER = 24 from 20 to 30
//! param  base = 2.0 ** POWER
//! input  A = 2 ** POWER + iota(8, 8) - 32
//! output rows(A), cols(A)
//! # The check rounds as a float must. A - base is what one would hope for.
//! check  float32(A) - base within 0
#version 330 core

// An isampler2D holds 32-bit integers, so A itself arrives exactly.
uniform isampler2D A;
uniform float base;
out float result;

// A float has 24 significant bits. Up to 2^24 = 16,777,216 that is every whole
// number. From there on it is every second one, from 2^25 every fourth, and a
// tie goes to the neighbour whose last bit is 0.
void main() {
    int whole = texelFetch(A, ivec2(gl_FragCoord.xy), 0).r;

    // The subtraction is exact. It only makes the damage easy to read: the
    // result should count from -32 to 31, and half-way it begins to stumble.
    result = float(whole) - base;
}

// So never keep an index in a float: a 4096 × 4096 texture has 2^24 texels.
// Try: move POWER. Then subtract first, as float(whole - int(base)), and change
// the check to A - base.
