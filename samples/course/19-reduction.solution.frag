//! output (rows(A) + 1) // 2, (cols(A) + 1) // 2
//! repeat until 1x1: A = output
#version 330 core
uniform sampler2D A;
out float result;

float at(ivec2 place) {
    ivec2 size = textureSize(A, 0);
    return all(lessThan(place, size)) ? texelFetch(A, place, 0).r : 0.0;
}

void main() {
    ivec2 corner = 2 * ivec2(gl_FragCoord.xy);
    result = at(corner) + at(corner + ivec2(1, 0)) + at(corner + ivec2(0, 1)) + at(corner + 1);
}
