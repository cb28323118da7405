// rgba8-float: the 32 IEEE 754 bits of a float in the four bytes of a colour, the lowest in r.
//
//     a          b          g          r
//     seeeeeee   emmmmmmm   mmmmmmmm   mmmmmmmm      value = (-1)^s * 1.m * 2^(e - 127)

#if __VERSION__ >= 300

float decodeFloat(vec4 texel) {
    uvec4 bytes = uvec4(texel * 255.0 + 0.5);
    return uintBitsToFloat(bytes.r | bytes.g << 8 | bytes.b << 16 | bytes.a << 24);
}

vec4 encodeFloat(float value) {
    return vec4((uvec4(floatBitsToUint(value)) >> uvec4(0, 8, 16, 24)) & 255u) / 255.0;
}

#else

// WebGL 1 has no bit operations, so the fields are found by arithmetic, all of it exact. GPUs treat
// denormals (sizes under 2^-126) as zero in arithmetic, so here those become zero.

// 2^exponent for a whole exponent from -126 to 127, by squaring. exp2 may be a few bits off.
float floatPower(float exponent) {
    float factor = exponent < 0.0 ? 0.5 : 2.0, rest = abs(exponent), power = 1.0;
    for (int bit = 0; bit < 7; ++bit) {
        if (fract(rest * 0.5) > 0.0) power *= factor;
        rest = floor(rest * 0.5);
        factor *= factor;
    }
    return power;
}

float decodeFloat(vec4 texel) {
    vec4 bytes = floor(texel * 255.0 + 0.5);
    float negative = step(128.0, bytes.a), lastExponentBit = step(128.0, bytes.b);
    float exponent = (bytes.a - 128.0 * negative) * 2.0 + lastExponentBit;
    float mantissa = ((bytes.b - 128.0 * lastExponentBit) * 256.0 + bytes.g) * 256.0 + bytes.r;

    // The min changes nothing, but keeps a compiler from multiplying out the bracket, which overflows.
    float size = exponent == 0.0 ? 0.0 : min(1.0 + mantissa / 8388608.0, 2.0) * floatPower(exponent - 127.0);
    if (exponent == 255.0) {
        // There is no way to write infinity or NaN, so they are computed: 1 / 0 and 0 / 0.
        size = max(1.0 - mantissa, 0.0) / (255.0 - exponent);
    }
    return negative == 1.0 ? -size : size;
}

vec4 encodeFloat(float value) {
    float size = abs(value), exponent = 0.0, mantissa = 0.0;
    if (value != value) {
        exponent = 255.0;
        mantissa = 4194304.0;
    } else if (size > 3.4028234e38) {
        exponent = 255.0;
    } else if (size >= 1.17549435e-38) {
        // Next to a power of two log2 may be one out, which is where most packers go wrong.
        exponent = clamp(floor(log2(size)), -126.0, 126.0);
        float scaled = size * floatPower(-exponent);
        if (scaled >= 2.0) { scaled *= 0.5; exponent += 1.0; }
        if (scaled < 1.0) { scaled *= 2.0; exponent -= 1.0; }
        exponent += 127.0;
        mantissa = (scaled - 1.0) * 8388608.0;
    }
    bool negative = value < 0.0 || 1.0 / value < 0.0;  // only a division tells -0 from 0

    vec3 shifted = floor(mantissa / vec3(1.0, 256.0, 65536.0));
    return vec4(shifted.xy - 256.0 * shifted.yz,
                shifted.z + 256.0 * fract(exponent * 0.5),
                floor(exponent * 0.5) + (negative ? 128.0 : 0.0)) / 255.0;
}

#endif
