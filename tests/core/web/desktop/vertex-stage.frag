//! input  A = uniform(4, 4, 1, 2)
//! output 4, 4
//! vertex
#version 330 core
layout(location = 0) in vec2 position;
struct Corner { vec2 uv; float weight; };
out Corner corner;
flat out int tag;

void main() {
    corner.uv = position / 2 + 0.5;
    corner.weight = 2;
    tag = 3;
    gl_Position = vec4(position, 0, 1);
}
//! fragment
#version 330 core
uniform sampler2D A;
struct Corner { vec2 uv; float weight; };
in Corner corner;
flat in int tag;
out float result;

void main() {
    result = texture(A, corner.uv).r * corner.weight * tag;
}
