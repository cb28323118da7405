//! param  step = 0.25
//! input  A = uniform(3, 4, 1, 2)
//! output 3, 4
#version 330 core
uniform sampler2D A;
uniform float step;
out float result;

// Overloads of built-in functions, which ES forbids.
float max(float a, float b, float c) { return a > b && a > c ? a : b > c ? b : c; }
int mod(int a, int b);
uint packHalf2x16(vec2 v) { return uint(v.x + v.y); }
float fma(float a, float b, float c) { return a * b - c; }
struct Complex { float re, im; };
float abs(Complex z) { return length(vec2(z.re, z.im)); }

// Words that ES 3.00 keeps for itself.
float sample(int resource) {
    float patch = resource, buffer = 1, shared = 2, coherent = 3, readonly = 4, subroutine = 5;
    return patch + buffer + shared + coherent + readonly + subroutine;
}
float distance = 2;
float average(float a, float b) { return (a + b) / 2; }

void main() {
    ivec2 cell = ivec2(gl_FragCoord.xy);
    float a = texelFetch(A, cell, 0).r, length = a * step;
    result = max(a, 1.5, cell.x) + mod(cell.x - 2, 3) + packHalf2x16(cell) + fma(a, 2, 1);
    result += abs(Complex(3, 4)) + sample(cell.y) + average(length, distance);
}

int mod(int a, int b) { return (a + 8 * b) % b; }
