//! title  Sum, with shared memory
//! about  Threads of a work group add their totals together, so two passes are enough.
//! param  N = 4194304 from 1 to 16777216
//! param  DEPTH = 32 from 1 to 64
//! input  A = uniform(1, N, 0, 1) as f32x4 folded
//! check  sum(A)
#version 430 core

layout(local_size_x = 32, local_size_y = 8) in;
const int THREADS = 256;

// Fragments cannot talk to each other, but the threads of a work group share
// this array. barrier() holds each until all of them have reached it.
shared float totals[THREADS];

// 256 totals become 16, and those become one, which thread 0 returns.
float groupSum(float own) {
    uint thread = gl_LocalInvocationIndex;
    totals[thread] = own;
    barrier();
    if (thread < 16u) {
        for (uint i = 1u; i < 16u; ++i) own += totals[thread + 16u * i];
        totals[thread] = own;
    }
    barrier();
    if (thread == 0u)
        for (uint i = 1u; i < 16u; ++i) own += totals[i];
    return own;
}

//! pass   partial = (texels(A)[0, 1] + 8 * DEPTH - 1) // (8 * DEPTH), (texels(A)[0, 0] + 31) // 32 tile 1, 1
// One work group for each cell of partial, which stands for 32 × 8·DEPTH texels.
uniform sampler2D A;
layout(r32f) writeonly uniform image2D partial;

void main() {
    ivec2 group = ivec2(gl_WorkGroupID.xy);
    ivec2 first = group * ivec2(32, 8 * DEPTH) + ivec2(gl_LocalInvocationID.xy);
    ivec2 size = textureSize(A, 0);

    // Neighbouring threads read neighbouring texels, and no fetch waits for
    // another, so the memory is kept busy. That is all that limits a sum.
    vec4 sum = vec4(0.0);
    for (int i = 0; i < DEPTH; ++i) {
        ivec2 place = first + ivec2(0, 8 * i);
        vec4 texel = texelFetch(A, min(place, size - 1), 0);
        sum += all(lessThan(place, size)) ? texel : vec4(0.0);
    }

    float total = groupSum(sum.r + sum.g + sum.b + sum.a);
    if (gl_LocalInvocationIndex == 0u) imageStore(partial, group, vec4(total));
}

//! output 1, 1
// Work groups cannot wait for each other, so their totals take a second pass.
uniform sampler2D partial;
layout(r32f) writeonly uniform image2D result;

void main() {
    ivec2 size = textureSize(partial, 0);
    float sum = 0.0;
    for (int i = int(gl_LocalInvocationIndex); i < size.x * size.y; i += THREADS)
        sum += texelFetch(partial, ivec2(i % size.x, i / size.x), 0).r;

    float total = groupSum(sum);
    if (gl_LocalInvocationIndex == 0u) imageStore(result, ivec2(0), vec4(total));
}

// Try: set DEPTH to 1. Each thread then adds four numbers, and spends the rest
// of its time in groupSum.
