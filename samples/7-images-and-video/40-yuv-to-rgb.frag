//! title  Video: YUV 4:2:0 to RGB
//! about  What a player does to every frame: three planes of two sizes become colours.
//! param  HALF = 64 from 1 to 512
//! param  saturation = 1.0 from 0 to 2
//! # A camera's side: colour bars and a disc, encoded as BT.709 says.
//! let    x = linspace(-1, 1, 2 * HALF)
//! let    bar = (iota(1, 2 * HALF) * 4 // HALF) ^ 7 * (x * x + x.T * x.T < 0.4)
//! let    light = 0.7 - 0.3 * x.T
//! let    red = light * (bar >> 1 & 1)
//! let    blue = light * (bar & 1)
//! let    luma = 0.2126 * red + 0.7152 * light * (bar >> 2) + 0.0722 * blue
//! input  Y = round(16 + 219 * luma) / 255
//! input  U = round(128 + 112 * meanpool(blue - luma, 2) / (1 - 0.0722)) / 255
//! input  V = round(128 + 112 * meanpool(red - luma, 2) / (1 - 0.2126)) / 255
//! # The check solves those equations backwards.
//! let    L = (255 * Y - 16) / 219
//! let    B = L + saturation * repeat(repeat(255 * U - 128, 2, 0), 2, 1) / 112 * (1 - 0.0722)
//! let    R = L + saturation * repeat(repeat(255 * V - 128, 2, 0), 2, 1) / 112 * (1 - 0.2126)
//! output rows(Y), 4 * cols(Y) as rgba8
//! check  clip(channels(R, (L - 0.2126 * R - 0.0722 * B) / 0.7152, B, 1), 0, 1) within 1 / 255
//! show   Y as image
//! show   output as colour
#version 330 core

// Y is the brightness of every pixel. U and V say how much bluer and redder it
// is than grey, once for each 2×2 block, since the eye sees colour less
// sharply. That is a byte and a half a pixel instead of three.
uniform sampler2D Y, U, V;
uniform float saturation;
out vec4 colour;

// BT.709, for HD video. A mat3 is written column after column.
const mat3 toRgb = mat3(1.0,     1.0,    1.0,      // Y
                        0.0,    -0.1873, 1.8556,   // U
                        1.5748, -0.4681, 0.0);     // V

void main() {
    ivec2 pixel = ivec2(gl_FragCoord.xy);
    vec3 bytes = 255.0 * vec3(texelFetch(Y, pixel, 0).r,
                              texelFetch(U, pixel / 2, 0).r,
                              texelFetch(V, pixel / 2, 0).r);

    // Video leaves room at both ends of a byte: black is 16, and white 235.
    vec3 yuv = (bytes - vec3(16.0, 128.0, 128.0)) / vec3(219.0, 224.0, 224.0);
    yuv.yz *= saturation;
    colour = vec4(clamp(toRgb * yuv, 0.0, 1.0), 1.0);
}

// Try: zoom in on the disc's rim, where colours bleed across the edge. Then
// take Y as 0 to 255, the bug that makes black look grey.
