//! title  Wrapped sampling
//! about  Past one edge lies the other: the texture unit scrolls a matrix for free.
//! param  N = 128 from 1 to 1024
//! param  RIGHT = 48 from -200 to 200
//! param  DOWN = 32 from -200 to 200
//! let    x = linspace(-1, 1, N)
//! input  A = (abs(x) + abs(x.T) < 0.8) + 0.3 * x + 0.15 * x.T wrap
//! output rows(A), cols(A)
//! check  roll(roll(A, RIGHT, 1), DOWN, 0)
#version 330 core

uniform sampler2D A;
uniform int RIGHT, DOWN;
out float result;

// texelFetch takes whole numbers, and is undefined outside the texture.
// texture takes a position from 0 to 1, and outside that does what the input
// line says: "clamp" repeats the edge, and "wrap" (GL_REPEAT) starts again on
// the far side. A periodic simulation gets its boundary with no code at all.
void main() {
    vec2 source = gl_FragCoord.xy - vec2(RIGHT, DOWN);  // a texel's centre
    result = texture(A, source / vec2(textureSize(A, 0))).r;
}

// WebGL 1 can wrap only textures whose sides are powers of two.
// Try: change wrap to clamp. Then do the wrapping yourself with texelFetch,
// and mind that GLSL leaves % undefined for negative numbers.
