//! title  Find the bug: huge numbers
//! param  R = 4
//! param  C = 6
//! input  A = randint(R, C, -100, 100) as rgba8-int
//! input  B = randint(R, C, -100, 100) as rgba8-int
//! output R, C as rgba8-int
//! check  A * B
//! trial  R=7, C=3 seed 1
//! trial  R=1, C=13 seed 2
//! hint   Zoom in on the result until the bytes show, and compare them with the expected ones.
//! hint   `unpack` takes the lowest byte from `r`. Where does `pack` put it?
#version 330 core
uniform sampler2D A, B;
out vec4 colour;

int unpack(vec4 texel) {
    ivec4 bytes = ivec4(round(texel * 255.0));
    return bytes.r | bytes.g << 8 | bytes.b << 16 | bytes.a << 24;
}

vec4 pack(int value) {
    return vec4((ivec4(value) >> ivec4(24, 16, 8, 0)) & 255) / 255.0;
}

void main() {
    ivec2 cell = ivec2(gl_FragCoord.xy);
    colour = pack(unpack(texelFetch(A, cell, 0)) * unpack(texelFetch(B, cell, 0)));
}
