#version 330 core
uniform sampler2D A, B;
out float result;

void main() {
    ivec2 cell = ivec2(gl_FragCoord.xy);  // x is the column, y the row
    float sum = 0.0;
    for (int k = 0; k < textureSize(A, 0).x; ++k)
        sum += texelFetch(A, ivec2(k, cell.y), 0).r * texelFetch(B, ivec2(k, cell.y), 0).r;
    result = sum;
}
