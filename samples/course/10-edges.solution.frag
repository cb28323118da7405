#version 330 core
uniform sampler2D A;
out float result;

float at(ivec2 place) {
    return texelFetch(A, clamp(place, ivec2(0), textureSize(A, 0) - 1), 0).r;
}

void main() {
    ivec2 cell = ivec2(gl_FragCoord.xy);
    result = at(cell + ivec2(1, 0)) + at(cell - ivec2(1, 0))
           + at(cell + ivec2(0, 1)) + at(cell - ivec2(0, 1)) - 4.0 * at(cell);
}
