//! vertex N points add
#version 330 core
in float value;  // this point's row of the input
uniform int BINS;

void main() {
    float x = 2.0 * (value + 0.5) / float(BINS) - 1.0;
    gl_Position = vec4(x, 0.0, 0.0, 1.0);
}

//! fragment
#version 330 core
out float result;

void main() {
    result = 1.0;
}
