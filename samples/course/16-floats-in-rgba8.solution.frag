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
    float value = uintBitsToFloat(join(texel));
    colour = split(floatBitsToUint(value / 3.0));
}
