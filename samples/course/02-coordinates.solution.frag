#version 330 core
uniform int C;
out float result;

void main() {
    ivec2 cell = ivec2(gl_FragCoord.xy);  // x is the column, y the row
    result = float(cell.y * C + cell.x);
}
