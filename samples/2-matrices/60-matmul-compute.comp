//! title  Matrix product, tuned compute shader
//! about  Shared memory, 128 cells a thread and prefetching: GLSL at the speed of cuBLAS.
//! param  N = 256 from 1 to 4096
//! input  A = uniform(N, N, -1, 1) as f32x4
//! input  B = uniform(N, N, -1, 1) as f32x4
//! # Large blocks reuse more, but a small product needs small ones to fill the GPU.
//! param  LARGE = floor(rows(A) * cols(B) >= 1800 ** 2)
//! param  ROWS = 8 + 8 * LARGE     # of cells, for each thread
//! param  TEXELS = 1 + LARGE       # in each of those rows
//! param  DEPTH = 16 - 8 * LARGE   # columns of A, and rows of B, in a slice
//! output rows(A), cols(B) as f32x4 tile 8 * ROWS, 64 * TEXELS
//! check  A @ B
#version 430 core
#pragma optionNV(unroll all)

// A work group is 16 × 8 threads, and computes one tile of the result.
layout(local_size_x = 128) in;
const int THREADS = 128, HEIGHT = 8 * ROWS, WIDTH = 16 * TEXELS;

uniform sampler2D A, B;
layout(rgba32f) writeonly uniform image2D result;

// The group walks along A and down B a slice at a time. Each number is fetched
// once into shared memory, where every thread that needs it finds it. There are
// two of each slice: one is filled while the other is multiplied.
// A's is stored transposed, so that a thread's rows lie side by side, and the 4
// spare floats keep threads that store at once in different banks.
shared float sliceA[2][DEPTH][HEIGHT + 4];
shared vec4 sliceB[2][DEPTH][WIDTH];

int thread = int(gl_LocalInvocationID.x);
ivec2 corner = ivec2(gl_WorkGroupID.xy) * ivec2(WIDTH, HEIGHT);

// The texels of the next slice that this thread carries.
const int ACROSS = DEPTH / 4, FROM_A = ACROSS * HEIGHT / THREADS, FROM_B = DEPTH * WIDTH / THREADS;
vec4 nextA[FROM_A], nextB[FROM_B];
ivec2 placeInA(int i) { return ivec2(thread % ACROSS, thread / ACROSS + i * (THREADS / ACROSS)); }
ivec2 placeInB(int i) { return ivec2(thread % WIDTH, thread / WIDTH + i * (THREADS / WIDTH)); }

vec4 texelOrZero(sampler2D matrix, ivec2 place) {
    return all(lessThan(place, textureSize(matrix, 0))) ? texelFetch(matrix, place, 0) : vec4(0.0);
}

void fetchSlice(int slice) {
    for (int i = 0; i < FROM_A; ++i) nextA[i] = texelOrZero(A, ivec2(slice * ACROSS, corner.y) + placeInA(i));
    for (int i = 0; i < FROM_B; ++i) nextB[i] = texelOrZero(B, ivec2(corner.x, slice * DEPTH) + placeInB(i));
}

void shareSlice(int side) {
    for (int i = 0; i < FROM_A; ++i)
        for (int c = 0; c < 4; ++c) sliceA[side][4 * placeInA(i).x + c][placeInA(i).y] = nextA[i][c];
    for (int i = 0; i < FROM_B; ++i) sliceB[side][placeInB(i).y][placeInB(i).x] = nextB[i];
    barrier();
}

// 32 threads run in step. As an 8 × 4 patch they read the fewest different
// numbers, and each takes its rows in fours, which is one wide load.
int column(int j) { return thread / 32 % 2 * 8 + thread % 8 + 16 * j; }
int row(int i) { return 4 * (thread / 64 * 4 + thread % 32 / 8) + i / 4 * 32 + i % 4; }

void main() {
    vec4 sum[ROWS][TEXELS];
    for (int i = 0; i < ROWS; ++i)
        for (int j = 0; j < TEXELS; ++j) sum[i][j] = vec4(0.0);

    int slices = (textureSize(B, 0).y + DEPTH - 1) / DEPTH;
    fetchSlice(0);
    shareSlice(0);
    for (int slice = 0, side = 0; slice < slices; ++slice, side ^= 1) {
        for (int k = 0; k < DEPTH; ++k) {
            if (k == 1) fetchSlice(slice + 1);  // asked for early, so that it arrives during the sums
            vec4 b[TEXELS];
            float a[ROWS];
            for (int j = 0; j < TEXELS; ++j) b[j] = sliceB[side][k][column(j)];
            for (int i = 0; i < ROWS; ++i) a[i] = sliceA[side][k][row(i)];
            // To and fro, so that each row begins with the b that the last one ended on.
            for (int i = 0; i < ROWS; ++i)
                for (int n = 0; n < TEXELS; ++n) {
                    int j = i % 2 == 0 ? n : TEXELS - 1 - n;
                    sum[i][j] += a[i] * b[j];
                }
        }
        shareSlice(1 - side);
    }

    // A store outside the image does nothing, so the last tiles need no care.
    for (int i = 0; i < ROWS; ++i)
        for (int j = 0; j < TEXELS; ++j) imageStore(result, corner + ivec2(column(j), row(i)), sum[i][j]);
}

// All this is shaped for an NVIDIA GPU. On the software renderer, which has no
// shared memory of its own, matmul-tiled is faster.
// Try: pin a sweep of N in the Scaling panel, then sweep matmul-shared beside it.
