//! input  U = randint(6, 16, 0, 4294967296)
//! output 6, 16
#version 430 core
layout(binding = 3) uniform usampler2D U;
layout(location = 7) uniform uint salt = 12345;
out uint result;

void main() {
    switch (uint(gl_FragCoord.x)) { case 99: discard; default: break; }
    const ivec2 cell = ivec2(gl_FragCoord.xy);
    const int size = 2, one = size - 1;
    const uint u = texelFetch(U, cell, 0).r, v = u * 2654435761u + salt;
    uint words[size] = {u, v}, high, low, carry, borrow;
    int exponent;
    umulExtended(u, v, high, low);
    float fraction = frexp(float(u >> 8), exponent);
    uint answers[] = {
        high, low, uaddCarry(u, v, carry) + carry, usubBorrow(u, v, borrow) + borrow,
        bitfieldInsert(u, v, cell.y, 9), bitfieldInsert(int(u), int(v), 0, 32), bitfieldExtract(int(u), cell.y, 7),
        bitfieldReverse(u), bitCount(u), findLSB(u << cell.y), findMSB(int(u)),
        packUnorm4x8(unpackUnorm4x8(u).wzyx), floatBitsToUint(fraction), exponent,
        floatBitsToUint(ldexp(fraction, exponent - 100)), words[one] & 0xFF | 256};
    result = answers[cell.x];
}
