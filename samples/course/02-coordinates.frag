//! title  Where am I?
//! param  R = 4
//! param  C = 6
//! output R, C
//! check  iota(R, C)
//! trial  R=7, C=3 seed 1
//! trial  R=1, C=13 seed 2
//! hint   `gl_FragCoord.xy` is the middle of the cell, such as (2.5, 1.5). `ivec2` cuts that to (2, 1).
//! hint   Each row above this one holds `C` cells.
//! hint   The number is `cell.y * C + cell.x`. Make it a float.
#version 330 core
uniform int C;
out float result;

void main() {
    ivec2 cell = ivec2(gl_FragCoord.xy);  // x is the column, y the row
    result = float(cell.x);
}
