//! output 3, 4
#version 330 core
layout(pixel_center_integer) in vec4 gl_FragCoord;
out float result;

void main() {
    result = gl_FragCoord.x + 10 * gl_FragCoord.y;
}
