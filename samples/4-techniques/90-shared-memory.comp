//! title  A compute shader with shared memory
//! about  Threads swap values within their work group, like a view through ribbed glass.
//! param  GROUP = 16 from 1 to 128
//! param  GROUPS = 12 from 1 to 64
//! param  ROWS = 192 from 1 to 1024
//! let    x = linspace(-1, 1, GROUP * GROUPS)
//! let    y = linspace(-1, 1, ROWS).T
//! input  A = (x * x + y * y < 0.7) * (2 + x + y)
//! output rows(A), cols(A)
//! check  reshape(reshape(A, -1, GROUP)[:, ::-1], rows(A), cols(A))
#version 430 core

// A compute shader draws nothing: it has no vertices and no `out`. It runs in
// work groups, here of GROUP threads in a row, and the engine starts as many
// groups as cover the result.
layout(local_size_x = GROUP) in;

uniform sampler2D A;
layout(r32f) writeonly uniform image2D result;

// Each group has its own copy of this, which all its threads can see.
shared float strip[GROUP];

void main() {
    ivec2 cell = ivec2(gl_GlobalInvocationID.xy);  // in the whole matrix
    int own = int(gl_LocalInvocationID.x);         // in the group

    strip[own] = texelFetch(A, cell, 0).r;

    // Threads run in no fixed order. None passes here until all have arrived,
    // and so until the strip is full.
    barrier();

    // Each takes the value that its mirror image fetched. Unlike a fragment, a
    // thread says where it writes, and could write anywhere.
    imageStore(result, cell, vec4(strip[GROUP - 1 - own]));
}

// Try: take out the barrier, and move GROUP. Small groups may still pass, as
// their threads run in step; that is how such bugs get shipped.
