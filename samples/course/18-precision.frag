//! title  Precision
//! param  R = 4
//! param  C = 16
//! input  A = uniform(R, C, 10000, 10001)
//! output R, 1
//! check  mean((A - mean(A, 1)) ** 2, 1) within 0.001
//! trial  R=7, C=9 seed 1
//! trial  R=1, C=33 seed 2
//! hint   Near 100,000,000, neighbouring floats are 8 apart. The answer is about 0.08.
//! hint   Subtract first and square afterwards, so that the squares are small.
//! hint   Use two loops: one for the mean, and one for the squared distances from it.
#version 330 core
uniform sampler2D A;
out float result;

void main() {
    ivec2 cell = ivec2(gl_FragCoord.xy);  // x is the column, y the row
    int count = textureSize(A, 0).x;
    float sum = 0.0, squares = 0.0;
    for (int k = 0; k < count; ++k) {
        float a = texelFetch(A, ivec2(k, cell.y), 0).r;
        sum += a;
        squares += a * a;
    }
    float mean = sum / float(count);
    result = squares / float(count) - mean * mean;
}
