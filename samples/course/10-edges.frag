//! title  The edges of a stencil
//! param  R = 4
//! param  C = 6
//! input  A = uniform(R, C, 1, 2)
//! check  correlate(A, [[0, 1, 0], [1, -4, 1], [0, 1, 0]], "clamp")
//! trial  R=7, C=3 seed 1
//! trial  R=1, C=13 seed 2
//! hint   Look at the error texture. Which cells are wrong?
//! hint   `textureSize(A, 0) - 1` is the last texel.
//! hint   `clamp` works on an `ivec2` too.
#version 330 core
uniform sampler2D A;
out float result;

float at(ivec2 place) {
    return texelFetch(A, place, 0).r;
}

void main() {
    ivec2 cell = ivec2(gl_FragCoord.xy);
    result = at(cell + ivec2(1, 0)) + at(cell - ivec2(1, 0))
           + at(cell + ivec2(0, 1)) + at(cell - ivec2(0, 1)) - 4.0 * at(cell);
}
