//! title  Scatter
//! param  N = 50
//! param  BINS = 8
//! input  value = randint(N, 1, 0, BINS)
//! output 1, BINS
//! check  bincount(value, BINS)
//! trial  N=201, BINS=13 seed 1
//! trial  N=7, BINS=3 seed 2
//! hint   The centre of bin `value` is `(value + 0.5) / BINS` of the way across.
//! hint   Clip space runs from -1 to 1, so double that and subtract 1.
//! vertex N points add
#version 330 core
in float value;  // this point's row of the input
uniform int BINS;

void main() {
    float x = 0.01;
    gl_Position = vec4(x, 0.0, 0.0, 1.0);
}

//! fragment
#version 330 core
out float result;

void main() {
    result = 1.0;
}
