//! title  Integer matrix product in RGBA8, as in WebGL 2
//! about  The classic browser program: exact 32-bit integers, carried in the bytes of colours.
//! param  N = 128 from 1 to 1024
//! input  A = randint(N, N, -1000, 1001) as rgba8-int
//! input  B = randint(N, N, -1000, 1001) as rgba8-int
//! param  ROWS = rows(A)
//! param  DEPTH = cols(A)
//! param  COLS = cols(B)
//! output ROWS, COLS as rgba8-int
//! check  A @ B
#version 300 es
precision highp float;
precision highp int;

// RGBA8 is the one format that every browser can draw to and read back.
// A sampler is lowp unless it says otherwise.
uniform highp sampler2D A, B;
in vec2 uv;
out vec4 colour;

// The byte k arrives as the float k / 255, so round it back; never cut.
// The top bit of a is the sign, so negative numbers need no special care.
int unpack(vec4 texel) {
    ivec4 bytes = ivec4(round(texel * 255.0));
    return bytes.r | bytes.g << 8 | bytes.b << 16 | bytes.a << 24;
}

vec4 pack(int value) {
    return vec4((ivec4(value) >> ivec4(0, 8, 16, 24)) & 255) / 255.0;
}

void main() {
    // ROWS, DEPTH and COLS are pasted in as constants, as a web page would do
    // with a template string. uv is a texel's centre, so this is 0.5, 1.5...
    // and cutting off the fraction is safe.
    ivec2 cell = ivec2(uv * vec2(COLS, ROWS));

    int sum = 0;
    for (int k = 0; k < DEPTH; ++k)
        sum += unpack(texelFetch(A, ivec2(k, cell.y), 0))
             * unpack(texelFetch(B, ivec2(cell.x, k), 0));
    colour = pack(sum);
}

// Unlike a float product this one is exact, as long as it fits 32 bits.
// Try: write pack(sum).abgr, the commonest bug in such programs.
