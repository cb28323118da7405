#version 330 core
uniform sampler2D A;
out float result;

void main() {
    ivec2 cell = ivec2(gl_FragCoord.xy);  // x is the column, y the row
    result = texelFetch(A, cell.yx, 0).r;
}
