//! title  WebGL 2
//! about  GLSL ES 3.00, with four cells in each texel.
//! param  N = 8
//! input  A = uniform(N, N, 0, 1) as f32x4
//! output rows(A), cols(A) as f32x4
//! check  2 * A
#version 300 es
precision highp float;
uniform highp sampler2D A;
out vec4 result;

void main() {
    result = 2.0 * texelFetch(A, ivec2(gl_FragCoord.xy), 0);
}
