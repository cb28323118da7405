//! title  Identity
//! about  Copies a matrix, to show what the trip to the GPU and back costs and changes.
//! param  N = 16 from 1 to 4096
//! input  A = iota(N, N) folded
//! output rows(A), cols(A) as f32
//! check  A
#version 330 core

uniform sampler2D A;

// A vec4 is a whole texel. "as f32" above keeps its r alone.
out vec4 result;

void main() {
    // texelFetch takes a texel's whole-number position and does no filtering.
    // "folded" above lays a matrix that is too long for a texture out in rows.
    // The result is folded alike, so copying texel to texel is still right.
    result = texelFetch(A, ivec2(gl_FragCoord.xy), 0);
}

// Try: load a file of your own as A. Then give A and the output another format,
// the same for both, and zoom in on the texture until its bytes appear.
// For i32, also make A an isampler2D and the result an ivec4.
