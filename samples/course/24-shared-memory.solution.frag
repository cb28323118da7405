#version 430 core
layout(local_size_x = 8, local_size_y = 8) in;
uniform sampler2D A, B;
uniform int M, K, N;
layout(r32f) writeonly uniform image2D result;

float fromA(int row, int k) { return row < M && k < K ? texelFetch(A, ivec2(k, row), 0).r : 0.0; }
float fromB(int k, int col) { return k < K && col < N ? texelFetch(B, ivec2(col, k), 0).r : 0.0; }

shared float tileA[8][8], tileB[8][8];

void main() {
    ivec2 cell = ivec2(gl_GlobalInvocationID.xy);
    ivec2 me = ivec2(gl_LocalInvocationID.xy);
    float sum = 0.0;
    for (int start = 0; start < K; start += 8) {
        tileA[me.y][me.x] = fromA(cell.y, start + me.x);
        tileB[me.y][me.x] = fromB(start + me.y, cell.x);
        barrier();  // both tiles are complete

        for (int k = 0; k < 8; ++k)
            sum += tileA[me.y][k] * tileB[k][me.x];
        barrier();  // nobody still reads them
    }
    if (cell.x < N && cell.y < M)
        imageStore(result, cell, vec4(sum));
}
