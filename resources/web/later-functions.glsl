// Functions of GLSL 4.00 that ES 3.00 lacks. An exported shader gets those that it calls.

// Rounds twice, which GLSL allows of any fma.
float fma(float a, float b, float c) { return a * b + c; }
vec2 fma(vec2 a, vec2 b, vec2 c) { return a * b + c; }
vec3 fma(vec3 a, vec3 b, vec3 c) { return a * b + c; }
vec4 fma(vec4 a, vec4 b, vec4 c) { return a * b + c; }

int bitCount(uint bits) {
    int count = 0;
    for (; bits != 0u; bits &= bits - 1u) ++count;
    return count;
}
int bitCount(int bits) { return bitCount(uint(bits)); }

int findLSB(uint bits) {
    for (int bit = 0; bit < 32; ++bit)
        if ((bits >> bit & 1u) != 0u) return bit;
    return -1;
}
int findLSB(int bits) { return findLSB(uint(bits)); }

int findMSB(uint bits) {
    int bit = -1;
    for (; bits != 0u; bits >>= 1) ++bit;
    return bit;
}
int findMSB(int bits) { return findMSB(uint(bits < 0 ? ~bits : bits)); }

uint bitfieldReverse(uint bits) {
    uint reversed = 0u;
    for (int bit = 0; bit < 32; ++bit) reversed = reversed << 1 | (bits >> bit & 1u);
    return reversed;
}
int bitfieldReverse(int bits) { return int(bitfieldReverse(uint(bits))); }

uint bitfieldExtract(uint bits, int first, int count) {
    return count == 0 ? 0u : bits << (32 - first - count) >> (32 - count);
}
int bitfieldExtract(int bits, int first, int count) {
    return count == 0 ? 0 : bits << (32 - first - count) >> (32 - count);
}

uint bitfieldInsert(uint bits, uint field, int first, int count) {
    uint mask = count == 0 ? 0u : 0xFFFFFFFFu >> (32 - count) << first;
    return bits & ~mask | field << first & mask;
}
int bitfieldInsert(int bits, int field, int first, int count) {
    return int(bitfieldInsert(uint(bits), uint(field), first, count));
}

uint uaddCarry(uint a, uint b, out uint carry) {
    carry = uint(a + b < a);
    return a + b;
}
uint usubBorrow(uint a, uint b, out uint borrow) {
    borrow = uint(a < b);
    return a - b;
}
void umulExtended(uint a, uint b, out uint high, out uint low) {
    uint first = (a >> 16) * (b & 0xFFFFu) + ((a & 0xFFFFu) * (b & 0xFFFFu) >> 16);
    uint second = (a & 0xFFFFu) * (b >> 16) + (first & 0xFFFFu);
    high = (a >> 16) * (b >> 16) + (first >> 16) + (second >> 16);
    low = a * b;
}

uint packUnorm4x8(vec4 channels) {
    uvec4 bytes = uvec4(round(clamp(channels, 0.0, 1.0) * 255.0));
    return bytes.r | bytes.g << 8 | bytes.b << 16 | bytes.a << 24;
}
vec4 unpackUnorm4x8(uint bits) { return vec4(uvec4(bits) >> uvec4(0, 8, 16, 24) & 255u) / 255.0; }

// In two steps, since 2 to the whole exponent may be out of range where the result is not.
float ldexp(float fraction, int exponent) {
    int e = clamp(exponent, -252, 254), first = e / 2;
    return fraction * intBitsToFloat((first + 127) << 23) * intBitsToFloat((e - first + 127) << 23);
}
float frexp(float value, out int exponent) {
    uint bits = floatBitsToUint(value);
    exponent = value == 0.0 ? 0 : int(bits >> 23 & 255u) - 126;
    return value == 0.0 ? value : uintBitsToFloat(bits & 0x807FFFFFu | 0x3F000000u);
}
