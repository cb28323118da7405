// rgba8-base255: a float in four bytes, with no bit operations, as WebGL 1 needs.
//
// With e = ceil(log2 |v|) and m = |v| / 2^e, so that 1/2 < m <= 1:
//     r        |e|, plus 64 if v is negative, plus 128 if e is negative
//     g, b, a  the first three base-255 digits of m
// It keeps about seven digits, for e from -62 to 61. There is no NaN or infinity: NaN and smaller
// sizes become 0, and larger ones 2^61. Those get bytes of their own, so that the run can warn of them.

// 2^e for a whole e from -63 to 63. exp2 may be a few bits off; products of powers of two never are.
float base255Power(float e) {
    float p1 = e < 0.0 ? 0.5 : 2.0, p2 = p1 * p1, p4 = p2 * p2, p8 = p4 * p4, p16 = p8 * p8;
    float rest = abs(e), power = 1.0;
    if (rest >= 32.0) { rest -= 32.0; power = p16 * p16; }
    if (rest >= 16.0) { rest -= 16.0; power *= p16; }
    if (rest >= 8.0) { rest -= 8.0; power *= p8; }
    if (rest >= 4.0) { rest -= 4.0; power *= p4; }
    if (rest >= 2.0) { rest -= 2.0; power *= p2; }
    return rest >= 1.0 ? power * p1 : power;
}

float decodeBase255(vec4 texel) {
    vec4 bytes = floor(texel * 255.0 + 0.5);
    float e = mod(bytes.r, 64.0) * (bytes.r >= 128.0 ? -1.0 : 1.0);
    float digits = (bytes.g * 255.0 + bytes.b) * 255.0 + bytes.a;  // under 2^24, so exact
    float m = digits == 16581375.0 ? 1.0 : digits / 16581375.0;    // 255^3; x / x need not be 1
    float size = m * base255Power(e);
    return mod(bytes.r, 128.0) >= 64.0 && digits > 0.0 ? -size : size;
}

// Multiplies a fraction by 255 and takes off the whole part. The product has 32 bits and a float
// has 24, so the fraction is held as two 12-bit halves: (x + y / 4096) / 4096.
float base255Digit(inout vec2 halves) {
    halves *= 255.0;
    float carry = floor(halves.y / 4096.0);
    float digit = floor((halves.x + carry) / 4096.0);
    halves += vec2(carry - 4096.0 * digit, -4096.0 * carry);
    return digit;
}

vec4 encodeBase255(float value) {
    if (value == 0.0) return vec4(0.0);
    float size = abs(value);
    // NaN, or up to 2^-63. Three zero digits are 0, whatever r is.
    if (value != value || !(size > 1.0842022e-19)) return vec4(127.0, 0.0, 0.0, 0.0) / 255.0;
    // Over 2^61. The digits 254, 255, 0 are another way to write m = 1.
    if (size > 2.305843e18) return vec4(value < 0.0 ? 125.0 : 61.0, 254.0, 255.0, 0.0) / 255.0;

    // Next to a power of two log2 may be one out, which is where most packers go wrong.
    float e = ceil(log2(size));
    float m = size * base255Power(-e);
    if (m > 1.0) { m *= 0.5; e += 1.0; }
    if (m <= 0.5) { m *= 2.0; e -= 1.0; }

    // For m = 1 the first digit is 255. Taking fract(m) first would turn every power of two into 0.
    vec2 halves = vec2(floor(m * 4096.0), fract(m * 4096.0) * 4096.0);
    float g = base255Digit(halves);
    float b = base255Digit(halves);
    float a = base255Digit(halves);
    return vec4(abs(e) + (value < 0.0 ? 64.0 : 0.0) + (e < 0.0 ? 128.0 : 0.0), g, b, a) / 255.0;
}
