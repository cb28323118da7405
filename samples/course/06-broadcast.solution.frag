#version 330 core
uniform sampler2D U, V;
out float result;

void main() {
    ivec2 cell = ivec2(gl_FragCoord.xy);  // x is the column, y the row
    result = texelFetch(U, ivec2(0, cell.y), 0).r + texelFetch(V, ivec2(cell.x, 0), 0).r;
}
