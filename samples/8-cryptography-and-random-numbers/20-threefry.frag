//! title  Random numbers from a counter
//! about  Threefry scrambles a cell's position into random bits, with no state to keep.
//! param  N = 128 from 1 to 1024
//! param  ROUNDS = 20 from 1 to 32
//! param  key = [2024, 7]
//! param  origin = [0, 0]
//! output N, 2 * N as u32x2
//! let    keys = hstack(key, key[0, 0] ^ key[0, 1] ^ 0x1bd11bda)
//! let    turns = [13, 15, 26, 6, 17, 29, 16, 24]
//! let    first = origin + key
//! check  iterate(ROUNDS, i = 0, x = first[0, 0] + iota(1, N), y = uint32(first[0, 1] + iota(N, 1)); x = uint32(x + y), y = rotl32(y, turns[0, i % 8]) ^ x, i = i + 1, due = i % 4 == 0, x = uint32(x + due * keys[0, i // 4 % 3]), y = uint32(y + due * (keys[0, (i // 4 + 1) % 3] + i // 4)); channels(x, y))
#version 330 core

uniform uvec2 key, origin;
out uvec2 result;

// A CPU's generator makes each number from the one before, and fragments have
// no "before". So encrypt a counter instead: any number of the sequence can be
// had at once, and another key gives another sequence.
//
// This is Threefry-2x32, of Salmon, Moraes, Dror and Shaw. It only adds,
// rotates and xors, so every GPU gives the same bits. The popular
// fract(sin(x) * 43758.5453) does not, since no two agree on sin.
uvec2 threefry(uvec2 counter) {
    const int turns[8] = int[8](13, 15, 26, 6, 17, 29, 16, 24);
    uvec3 keys = uvec3(key, key.x ^ key.y ^ 0x1bd11bdau);

    uvec2 v = counter + key;
    for (int i = 0; i < ROUNDS; ++i) {
        v.x += v.y;
        v.y = (v.y << turns[i % 8] | v.y >> (32 - turns[i % 8])) ^ v.x;

        // After every fourth round, stir the key in again.
        if (i % 4 == 3) {
            keys = keys.yzx;
            v += keys.xy + uvec2(0, i / 4 + 1);
        }
    }
    return v;
}

void main() {
    result = threefry(origin + uvec2(gl_FragCoord.xy));
}

// For a float from 0 to below 1, take float(word >> 8) / 16777216.0.
// Try: move ROUNDS up from 1, and see how many it takes to hide the pattern.
