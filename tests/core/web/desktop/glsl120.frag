//! input  A = uniform(4, 8, 0, 1) as f32x4
#version 120
uniform sampler2D A;
uniform vec4 bias = vec4(1, 2, 3, 4);
const float kernel[] = float[](1, 2, 1);

void main() {
    vec4 sum = vec4(0);
    for (int i = -1; i <= 1; i++)
        sum += kernel[i + 1] * texture2D(A, gl_TexCoord[0].st + vec2(0, i / 4.)) / 4;
    gl_FragData[0] = sum + bias;
}
