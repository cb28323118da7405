//! title  Compensated sum
//! about  Kahan's trick keeps what each addition rounds off, and adds it back.
//! param  N = 8192 from 1 to 16384
//! param  ROWS = 32 from 1 to 256
//! input  A = uniform(ROWS, N, 0, 1)
//! output rows(A), 1
//! # About one step of a float: the plain sum would fail this.
//! check  sum(A, 1) within 1.5e-7 relative
#version 400 core

uniform sampler2D A;

// The first output is the result. The others are there to be looked at.
out float result, plain, plainError;

// Once a total is 4,096, a float moves in steps of 0.0005, and every further
// term loses its lower bits. Over a long row those losses pile up.
void main() {
    int row = int(gl_FragCoord.y);

    // By the rules of algebra `excess` is always zero, and a compiler would
    // delete it. `precise` (GLSL 4.00) makes it do the arithmetic as written.
    precise float sum = 0.0, excess = 0.0;
    plain = 0.0;

    for (int k = 0; k < textureSize(A, 0).x; ++k) {
        float value = texelFetch(A, ivec2(k, row), 0).r;
        plain += value;

        precise float term = value - excess;
        precise float next = sum + term;
        excess = (next - sum) - term;  // what was added, less what was meant
        sum = next;
    }
    result = sum;
    plainError = plain - sum;
}

// Try: compare plainError with the error texture. Then take out every
// `precise`, and see whether your driver's optimiser spots the algebra.
