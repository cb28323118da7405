#version 330 core
uniform sampler2D A, B;
out float result;

void main() {
    ivec2 cell = ivec2(gl_FragCoord.xy);
    result = texelFetch(A, cell, 0).r * texelFetch(B, cell, 0).r;
}
