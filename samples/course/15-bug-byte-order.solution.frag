#version 330 core
uniform sampler2D A, B;
out vec4 colour;

int unpack(vec4 texel) {
    ivec4 bytes = ivec4(round(texel * 255.0));
    return bytes.r | bytes.g << 8 | bytes.b << 16 | bytes.a << 24;
}

vec4 pack(int value) {
    return vec4((ivec4(value) >> ivec4(0, 8, 16, 24)) & 255) / 255.0;
}

void main() {
    ivec2 cell = ivec2(gl_FragCoord.xy);
    colour = pack(unpack(texelFetch(A, cell, 0)) * unpack(texelFetch(B, cell, 0)));
}
