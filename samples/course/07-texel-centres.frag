//! title  Texel centres
//! param  R = 4
//! param  C = 6
//! input  A = uniform(R, C, 0, 1) clamp linear
//! check  A within 0.01
//! trial  R=7, C=3 seed 1
//! trial  R=1, C=13 seed 2
//! hint   `cell / size` is the corner of a texel, where four texels meet.
//! hint   The centre is half a texel further on, in both directions.
#version 330 core
uniform sampler2D A;
out float result;

void main() {
    ivec2 cell = ivec2(gl_FragCoord.xy);  // x is the column, y the row
    vec2 size = vec2(textureSize(A, 0));
    vec2 place = vec2(cell) / size;
    result = texture(A, place).r;
}
