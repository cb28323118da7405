//! title  Compute shader
//! about  Work groups of threads, each of which says where it writes.
//! param  N = 8
//! input  A = uniform(N, N, 0, 1)
//! output rows(A), cols(A)
//! check  2 * A
#version 430 core
layout(local_size_x = 8, local_size_y = 8) in;
uniform sampler2D A;
layout(r32f) writeonly uniform image2D result;

void main() {
    ivec2 cell = ivec2(gl_GlobalInvocationID.xy);  // x: column, y: row
    if (all(lessThan(cell, imageSize(result))))
        imageStore(result, cell, 2.0 * texelFetch(A, cell, 0));
}
