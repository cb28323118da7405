// rgba8-uint: an unsigned 32-bit integer in the four bytes of a colour, the lowest in r.
//
// A shader sees the byte k as the float k / 255. Times 255 that may be a hair under k, so it is
// rounded, never cut.

uint decodeUint(vec4 texel) {
    uvec4 bytes = uvec4(texel * 255.0 + 0.5);
    return bytes.r | bytes.g << 8 | bytes.b << 16 | bytes.a << 24;
}

vec4 encodeUint(uint value) {
    return vec4((uvec4(value) >> uvec4(0, 8, 16, 24)) & 255u) / 255.0;
}
