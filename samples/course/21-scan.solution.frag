//! output R, C
//! repeat ceil(log2(C)): A = output
#version 330 core
uniform sampler2D A;
uniform int iFrame;  // the step, from 0
out float result;

void main() {
    ivec2 cell = ivec2(gl_FragCoord.xy);  // x is the column, y the row
    int reach = 1 << iFrame;
    result = texelFetch(A, cell, 0).r;
    if (cell.x >= reach)
        result += texelFetch(A, cell - ivec2(reach, 0), 0).r;
}
