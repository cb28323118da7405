//! title  ChaCha20
//! about  The stream cipher of RFC 8439 encrypts a picture, 64 bytes a fragment.
//! param  ROWS = 128 from 1 to 1024
//! param  BLOCKS = 8 from 1 to 64
//! param  DOUBLE_ROUNDS = 10 from 1 to 10
//! # The key, nonce and counter of the RFC's section 2.3.2, as little-endian words.
//! param  key = 0x03020100 + 0x04040404 * iota(2, 4)
//! param  nonce = [0x09000000, 0x4a000000, 0]
//! param  counter = 1
//! let    x = linspace(-1, 1, 16 * BLOCKS)
//! let    y = linspace(-1, 1, ROWS).T
//! input  A = 0xffffffff * (abs(x * x + y * y - 0.4) < 0.2) as u32x4
//! output rows(A), cols(A) as u32x4 tile 1, 16
//! # The check has a row for each block.
//! let    blocks = rows(A) * cols(A) // 16
//! let    fixed = hstack([0x61707865, 0x3320646e, 0x79622d32, 0x6b206574], reshape(key, 1, 8))
//! let    start = hstack(tile(fixed, blocks, 1), uint32(counter + iota(blocks, 1)), tile(nonce, blocks, 1))
//! let    mixed = iterate(2 * DOUBLE_ROUNDS, a = start[:, :4], b = start[:, 4:8], c = start[:, 8:12], d = start[:, 12:], s = -1; a = uint32(a + b), d = rotl32(d ^ a, 16), c = uint32(c + d), b = rotl32(b ^ c, 12), a = uint32(a + b), d = rotl32(d ^ a, 8), c = uint32(c + d), b = rotl32(b ^ c, 7), b = roll(b, s, 1), c = roll(c, 2, 1), d = roll(d, -s, 1), s = -s; hstack(a, b, c, d))
//! check  A ^ reshape(uint32(mixed + start), rows(A), cols(A))
#version 330 core

// A is the message, in 32-bit words. Sixteen of them, four texels, are a block.
uniform usampler2D A;
uniform uvec4 key[2];
uniform uvec3 nonce;
uniform uint counter;
out uvec4 encrypted[4];

uvec4 rotate(uvec4 words, int bits) {
    return words << bits | words >> (32 - bits);
}

// The state is 4×4 words, a uvec4 for each row. So this is four of the RFC's
// quarter rounds at once, one down each column. A uint wraps round, as it must.
void mixColumns(inout uvec4 a, inout uvec4 b, inout uvec4 c, inout uvec4 d) {
    a += b;  d = rotate(d ^ a, 16);
    c += d;  b = rotate(b ^ c, 12);
    a += b;  d = rotate(d ^ a, 8);
    c += d;  b = rotate(b ^ c, 7);
}

// A block's key stream depends only on its number, and not on the block before.
// That is what lets all of them be made at the same time.
void main() {
    ivec2 block = ivec2(gl_FragCoord.xy);
    uint number = counter + uint(block.y * (textureSize(A, 0).x / 4) + block.x);

    uvec4 start[4] = uvec4[4](
        uvec4(0x61707865u, 0x3320646eu, 0x79622d32u, 0x6b206574u),
        key[0], key[1], uvec4(number, nonce));

    uvec4 a = start[0], b = start[1], c = start[2], d = start[3];
    for (int i = 0; i < DOUBLE_ROUNDS; ++i) {
        mixColumns(a, b, c, d);
        b = b.yzwx;  c = c.zwxy;  d = d.wxyz;  // the diagonals become columns
        mixColumns(a, b, c, d);
        b = b.wxyz;  c = c.zwxy;  d = d.yzwx;
    }

    uvec4 mixed[4] = uvec4[4](a, b, c, d);
    for (int i = 0; i < 4; ++i) {
        uvec4 message = texelFetch(A, ivec2(4 * block.x + i, block.y), 0);
        encrypted[i] = message ^ (mixed[i] + start[i]);
    }
}

// A begins with zeros, so row 0 begins with the RFC's own key stream, e4e7f110
// 15593bd1... This is a lesson: real secrets need a reviewed library.
// Try: lower DOUBLE_ROUNDS to 1. Then put it back, and use counter in place of
// number: with one key stream for every block, the ring shows through.
