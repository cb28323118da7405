#version 330 core
uniform sampler2D A;
out float result;

void main() {
    ivec2 cell = ivec2(gl_FragCoord.xy);  // x is the column, y the row
    int count = textureSize(A, 0).x;
    float sum = 0.0, squares = 0.0;
    for (int k = 0; k < count; ++k)
        sum += texelFetch(A, ivec2(k, cell.y), 0).r;
    float mean = sum / float(count);

    for (int k = 0; k < count; ++k) {
        float offset = texelFetch(A, ivec2(k, cell.y), 0).r - mean;
        squares += offset * offset;
    }
    result = squares / float(count);
}
