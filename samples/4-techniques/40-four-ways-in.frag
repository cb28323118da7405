//! title  Four ways into a shader
//! about  Attributes, uniforms, textures and varyings, with a vertex stage of your own.
//! param  N = 64 from 1 to 1024
//! param  gain = 0.3 from -2 to 2
//! input  position = [[-1, -1], [1, -1], [-1, 1], [1, 1]]
//! input  height = [[0], [2], [3], [1]]
//! input  A = (iota(1, N) // 8 + iota(N, 1) // 8) % 2
//! let    u = (iota(1, N) + 0.5) / N
//! let    v = u.T
//! let    first = height[0] * (1 - u - v) + height[1] * u + height[2] * v
//! let    second = height[3] * (u + v - 1) + height[1] * (1 - v) + height[2] * (1 - u)
//! output N, N
//! check  where(u + v < 1, first, second) + gain * A within 1e-4

//! vertex 4 strip
#version 330 core

// 1. An attribute differs for each vertex. It reads the input of its name, a
//    row for each vertex, and only this stage can see it.
in vec2 position;
in float height;

out float level;

// Four vertices as a strip are two triangles: 0 1 2, and 1 2 3.
void main() {
    level = height;
    gl_Position = vec4(position, 0.0, 1.0);
}

//! fragment
#version 330 core

// 2. A uniform is the same for every vertex and fragment of a draw.
uniform float gain;

// 3. A texture can be read anywhere, and any number of times.
uniform sampler2D A;

// 4. A varying is an output of the vertex stage. Each fragment gets a blend of
//    the values at its triangle's three corners.
in float level;

out float result;

void main() {
    result = level + gain * texelFetch(A, ivec2(gl_FragCoord.xy), 0).r;
}

// The crease along the diagonal is where the two flat triangles meet.
// Try: find the last height that irons it out. Then move a corner of position
// inwards, and see what becomes of the cells that no triangle covers.
