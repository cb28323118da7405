//! title  WebGL 1
//! about  GLSL ES 1.00, which finds its texel by a coordinate from 0 to 1.
//! param  N = 8
//! input  A = uniform(N, N, 0, 1) as f32x4
//! output rows(A), cols(A) as f32x4
//! check  2 * A
precision highp float;
uniform highp sampler2D A;
varying vec2 uv;

void main() {
    gl_FragColor = 2.0 * texture2D(A, uv);
}
