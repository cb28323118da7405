//! title  Vector and matrix uniforms
//! about  A list sets a vec3, and a list of rows a mat3: a ring of points turns in space.
//! param  N = 2000 from 1 to 16384
//! param  angle = 1.0 from -3.2 to 3.2
//! param  turn = [[1, 0, 0], [0, cos(angle), -sin(angle)], [0, sin(angle), cos(angle)]]
//! param  shift = [0.5, 0.0, -1.0]
//! let    t = linspace(0, 2 * pi, N).T
//! let    ring = 3 + cos(24 * t)
//! input  P = hstack(ring * cos(t), ring * sin(t), sin(24 * t)) as f32x3
//! output rows(P), 3 as f32x3
//! check  P @ turn.T + shift
//! show   P as points
//! show   output as points
#version 330 core

// A few numbers that every fragment needs belong in uniforms, not in a texture.
// A param may be worked out from others, so the CPU takes the sine and cosine
// once, and not the GPU once for every point.
uniform mat3 turn;
uniform vec3 shift;

uniform sampler2D P;
out vec3 result;

// The param lists rows, as on paper. GLSL stores columns: here turn[1] is the
// second column, and mat3(...) is filled column after column. The engine
// converts, so turn * point means what it does in a textbook.
void main() {
    vec3 point = texelFetch(P, ivec2(gl_FragCoord.xy), 0).xyz;
    result = turn * point + shift;
}

// Try: move angle. Then write point * turn, which multiplies by the transpose,
// and so turns the other way.
