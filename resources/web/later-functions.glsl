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
