//! title  Reduction
//! param  R = 8
//! param  C = 8
//! input  A = uniform(R, C, 1, 2)
//! output (rows(A) + 1) // 2, (cols(A) + 1) // 2
//! repeat until 1x1: A = output
//! check  sum(A)
//! budget fetches 4
//! trial  R=7, C=3 seed 1
//! trial  R=1, C=37 seed 2
//! hint   Each cell adds up the 2×2 block that begins at `corner`.
//! hint   With an odd size, the last blocks hang over the edge. Count those cells as 0.
//! hint   `textureSize(A, 0)` shrinks from one step to the next; `R` and `C` do not.
#version 330 core
uniform sampler2D A;
out float result;

void main() {
    ivec2 corner = 2 * ivec2(gl_FragCoord.xy);
    result = texelFetch(A, corner, 0).r;
}
