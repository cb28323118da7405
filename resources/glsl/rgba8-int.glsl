// rgba8-int: a signed 32-bit integer in the four bytes of a colour, the lowest in r.
//
// A shader sees the byte k as the float k / 255, so it is rounded back, never cut. The bytes are
// joined as integers, because a float would drop the low bits of anything past 2^24. Negative
// numbers need no special care: in two's complement the top bit of a is the sign.

int decodeInt(vec4 texel) {
    ivec4 bytes = ivec4(texel * 255.0 + 0.5);
    return bytes.r | bytes.g << 8 | bytes.b << 16 | bytes.a << 24;
}

vec4 encodeInt(int value) {
    return vec4((ivec4(value) >> ivec4(0, 8, 16, 24)) & 255) / 255.0;
}
