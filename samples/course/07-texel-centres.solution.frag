#version 330 core
uniform sampler2D A;
out float result;

void main() {
    ivec2 cell = ivec2(gl_FragCoord.xy);  // x is the column, y the row
    vec2 size = vec2(textureSize(A, 0));
    vec2 place = (vec2(cell) + 0.5) / size;
    result = texture(A, place).r;
}
