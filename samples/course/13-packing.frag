//! title  Four cells a texel
//! param  R = 4
//! param  C = 12
//! input  A = uniform(R, C, -1, 1) as f32x4
//! input  V = uniform(1, C, -1, 1) as f32x4
//! output R, 1 as f32
//! check  A @ V.T
//! budget fetches 2 * ceil(C / 4)
//! trial  R=7, C=3 seed 1
//! trial  R=1, C=13 seed 2
//! hint   The starter fetches each texel four times, and uses one channel each time.
//! hint   `textureSize(A, 0).x` counts texels, not columns.
//! hint   `dot` multiplies two `vec4`s and adds up. The padding is zero, so it does no harm.
#version 330 core
uniform sampler2D A, V;
uniform int C;
out float result;

void main() {
    ivec2 cell = ivec2(gl_FragCoord.xy);  // x is the column, y the row
    float sum = 0.0;
    for (int k = 0; k < C; ++k)
        sum += texelFetch(A, ivec2(k / 4, cell.y), 0)[k % 4] * texelFetch(V, ivec2(k / 4, 0), 0)[k % 4];
    result = sum;
}
