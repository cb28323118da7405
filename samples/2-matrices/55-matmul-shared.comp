//! title  Matrix product in shared memory
//! about  A work group fetches each block once, and all its threads use it.
//! param  N = 256 from 1 to 1024
//! param  SIDE = 16 from 2 to 32
//! input  A = uniform(N, N, -1, 1)
//! input  B = uniform(N, N, -1, 1)
//! output rows(A), cols(B)
//! check  A @ B
#version 430 core
//! include cells

// Fragments work alone. The threads of a compute shader come in work groups,
// which share a little fast memory. This group makes SIDE × SIDE cells.
layout(local_size_x = SIDE, local_size_y = SIDE) in;
layout(r32f) writeonly uniform image2D result;

shared float blockOfA[SIDE][SIDE], blockOfB[SIDE][SIDE];

void main() {
    ivec2 cell = ivec2(gl_GlobalInvocationID.xy);  // in the result
    ivec2 own = ivec2(gl_LocalInvocationID.xy);    // in the group

    float sum = 0.0;
    for (int start = 0; start < A_size.x; start += SIDE) {
        // Each thread fetches one cell of each block. A_at comes from "include
        // cells", and gives 0 outside A, so blocks may hang over the edge.
        blockOfA[own.y][own.x] = A_at(ivec2(start + own.x, cell.y));
        blockOfB[own.y][own.x] = B_at(ivec2(cell.x, start + own.y));
        barrier();  // until both blocks are full

        for (int k = 0; k < SIDE; ++k)
            sum += blockOfA[own.y][k] * blockOfB[k][own.x];
        barrier();  // until everyone has finished with them
    }

    // A thread outside the result must not return early: the others need its
    // fetches, and every thread has to reach every barrier.
    if (all(lessThan(cell, output_size))) imageStore(result, cell, vec4(sum));
}

// Two fetches now feed SIDE multiply-adds. But each of those still reads shared
// memory twice, which the next sample cures with several cells a thread.
// Try: move SIDE, and watch the kernel's time. Then take out either barrier.
