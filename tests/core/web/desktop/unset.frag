//! input  A = uniform(3, 3, 1, 2)
//! output 3, 3
#version 330 core
struct Light { float power; vec2 at; };
uniform Light light;
uniform sampler2D A;
uniform mat2 turn = mat2(0, 1, 1, 0);
uniform float taps[] = float[](1, 2);
smooth in highp vec2 uv;
invariant out float result;
float first = taps[0], second = first + 1;

float read(sampler2D from, const in vec2 at) { return texture(from, at).r; }

void main() {
    result = read(A, turn * uv) * second + light.power + taps[1];
}
