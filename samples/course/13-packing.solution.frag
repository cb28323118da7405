#version 330 core
uniform sampler2D A, V;
uniform int C;
out float result;

void main() {
    ivec2 cell = ivec2(gl_FragCoord.xy);  // x is the column, y the row
    float sum = 0.0;
    for (int x = 0; x < textureSize(A, 0).x; ++x)
        sum += dot(texelFetch(A, ivec2(x, cell.y), 0), texelFetch(V, ivec2(x, 0), 0));
    result = sum;
}
