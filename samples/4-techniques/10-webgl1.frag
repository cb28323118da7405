//! title  A WebGL 1 shader
//! about  GLSL ES 1.00, as in most older tutorials: the slope of a landscape.
//! param  N = 128 from 1 to 1024
//! param  hills = 3.0 from 0.5 to 12
//! let    x = linspace(-hills, hills, N)
//! input  A = sin(2 * x + cos(3 * x.T)) * cos(x.T) clamp
//! output rows(A), cols(A) as f32
//! check  correlate(A, [-0.5, 0, 0.5], "clamp")

// With no #version line a shader is ES 1.00. It has `varying` for `in`, and
// gl_FragColor for `out`; it has no texelFetch, textureSize or bit operations.
precision highp float;

uniform highp sampler2D A;
uniform vec2 A_texels;  // NAME_texels is set for you: the width and height
varying vec2 uv;

void main() {
    // uv is this texel's centre, from 0 to 1, so a neighbour is 1 / width away.
    // "clamp" above says that a read past the edge means the edge's texel.
    vec2 across = vec2(1.0 / A_texels.x, 0.0);
    float left = texture2D(A, uv - across).r;
    float right = texture2D(A, uv + across).r;

    // gl_FragColor is always a vec4. "as f32" above keeps its r alone.
    gl_FragColor = vec4(0.5 * (right - left), 0.0, 0.0, 1.0);
}

// Try: divide by A_texels.x - 1.0, as some tutorials do. Why does it still
// pass? Then step half as far, which lands on the border between two texels.
