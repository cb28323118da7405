//! input  A = uniform(3, 6, 1, 2)
//! output 3, 6
#version 330
#extension GL_ARB_shading_language_420pack : enable
#pragma optimize(off)
uniform sampler2D A;
out float result;

float[2] pair(float x) { return float[2](x, 1); }
float total;

void main(void) {
    ivec2 cell = ivec2(gl_FragCoord.xy);
    total = texelFetch(A, cell, 0).r;
    switch (cell.x) {
    case 0: total += 1;
    case 1: { float total = 5; result = total; return; }
    case 2: total *= pair(3)[0]; break;
    default: break;
    }
    for (int i = 0, j = 4; i < j; ++i, --j) {
        if (i == 1) continue; else if (j < 2.5) break;
        total += float(i) / j;
    }
    mat3x2 m = mat3x2(1, 2, 3, 4, 5, 6);
    vec3 v = transpose(m) * ivec2(1, 2) + outerProduct(ivec3(1), ivec2(2))[0] + total.xxx;
    v.xy += 1;
    result = v.x + v[cell.y] + determinant(mat2(2)) + dFdx(gl_FragCoord.x) + \
        int(total > 2) * 3;
}
