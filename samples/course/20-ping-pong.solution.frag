//! output R, C
//! repeat STEPS: A = output
#version 330 core
uniform sampler2D A;
out float result;

void main() {
    ivec2 cell = ivec2(gl_FragCoord.xy);  // x is the column, y the row
    int width = textureSize(A, 0).x;
    float left = texelFetch(A, ivec2((cell.x + width - 1) % width, cell.y), 0).r;
    float right = texelFetch(A, ivec2((cell.x + 1) % width, cell.y), 0).r;
    result = 0.25 * left + 0.5 * texelFetch(A, cell, 0).r + 0.25 * right;
}
