//! title  Integers in RGBA8
//! param  R = 4
//! param  C = 6
//! input  A = randint(R, C, -1000000000, 1000000000) as rgba8-int
//! input  B = randint(R, C, -1000000000, 1000000000) as rgba8-int
//! output R, C as rgba8-int
//! check  A + B
//! trial  R=7, C=3 seed 1
//! trial  R=1, C=13 seed 2
//! hint   `ivec4(round(texel * 255.0))` gives the four bytes.
//! hint   Join them with `<<` and `|`, as integers. A float would lose the low bits.
//! hint   To pack, shift right by 0, 8, 16 and 24, keep `& 255`, and divide by 255.0.
#version 330 core
uniform sampler2D A, B;
out vec4 colour;

int unpack(vec4 texel) {
    return int(round(texel.r * 255.0));  // only the lowest byte so far
}

vec4 pack(int value) {
    return vec4(float(value & 255) / 255.0, 0.0, 0.0, 0.0);
}

void main() {
    ivec2 cell = ivec2(gl_FragCoord.xy);
    colour = pack(unpack(texelFetch(A, cell, 0)) + unpack(texelFetch(B, cell, 0)));
}
