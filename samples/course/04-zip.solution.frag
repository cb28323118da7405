#version 330 core
uniform sampler2D A, B;
uniform float SCALE;
out float result;

void main() {
    ivec2 cell = ivec2(gl_FragCoord.xy);
    result = SCALE * texelFetch(A, cell, 0).r + texelFetch(B, cell, 0).r;
}
