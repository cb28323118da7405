//! title  Floats in RGBA8
//! param  R = 4
//! param  C = 6
//! input  A = normal(R, C, 0, 1000) as rgba8-float
//! output R, C as rgba8-float
//! check  A / 3
//! trial  R=7, C=3 seed 1
//! trial  R=1, C=13 seed 2
//! hint   First join the bytes into a `uint`, as you did for integers.
//! hint   `uintBitsToFloat` and `floatBitsToUint` change the type and keep the bits. `float(bits)` would convert the value.
#version 330 core
uniform sampler2D A;
out vec4 colour;

uint join(vec4 texel) {
    uvec4 bytes = uvec4(round(texel * 255.0));
    return bytes.r | bytes.g << 8 | bytes.b << 16 | bytes.a << 24;
}

vec4 split(uint bits) {
    return vec4((uvec4(bits) >> uvec4(0, 8, 16, 24)) & 255u) / 255.0;
}

void main() {
    vec4 texel = texelFetch(A, ivec2(gl_FragCoord.xy), 0);
    colour = texel / 3.0;
}
