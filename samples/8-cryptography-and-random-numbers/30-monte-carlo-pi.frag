//! title  Monte Carlo: π from random darts
//! about  Nothing goes up and one number comes back: the best case for a GPU.
//! param  N = 128 from 1 to 512
//! param  DARTS = 32 from 1 to 256
//! param  trial = 1 from 0 to 1000
//! # The check throws the very same darts, so it allows for no bad luck.
//! let    h0 = uint32(iota(N * N, DARTS) + mul32(trial, 0x9e3779b9))
//! let    h1 = mul32(h0 ^ h0 >> 16, 0x85ebca6b)
//! let    h2 = mul32(h1 ^ h1 >> 13, 0xc2b2ae35)
//! let    bits = h2 ^ h2 >> 16
//! let    x = bits >> 17
//! let    y = bits & 0x7fff
//! check  4 * mean(x * x + x + y * y + y < 2 ** 30) within 2e-6
//! show   board as points
#version 330 core

uniform uint trial;

// A counter-based generator: dart number n lands where a hash of n says. The
// hash is MurmurHash3's last step, which is quicker than Threefry, and weaker.
uvec2 dart(int number) {
    uint h = uint(number) + trial * 0x9e3779b9u;
    h = (h ^ h >> 16) * 0x85ebca6bu;
    h = (h ^ h >> 13) * 0xc2b2ae35u;
    h ^= h >> 16;
    return uvec2(h >> 17, h & 0x7fffu);  // a square of a 32,768² board
}

// A quarter circle covers π / 4 of the board. This asks whether the centre of
// the dart's square is inside it, in whole numbers so that nothing is rounded.
bool hit(uvec2 p) { return p.x * p.x + p.x + p.y * p.y + p.y < 1u << 30; }

//! pass   board = 3000, 3
// Only to look at: the first darts, coloured by whether they hit.
out vec3 point;

void main() {
    uvec2 place = dart(int(gl_FragCoord.y));
    point = vec3(vec2(place) / 32768.0, hit(place));
}

//! pass   hits = N, N
// Every fragment takes its own stretch of the numbers, and counts its hits.
out int count;

void main() {
    int first = (int(gl_FragCoord.y) * N + int(gl_FragCoord.x)) * DARTS;
    count = 0;
    for (int i = 0; i < DARTS; ++i) count += int(hit(dart(first + i)));
}

//! pass   rowHits = N, 1
uniform isampler2D hits;
out int count;

void main() {
    count = 0;
    for (int x = 0; x < N; ++x)
        count += texelFetch(hits, ivec2(x, gl_FragCoord.y), 0).r;
}

//! output 1, 1
uniform isampler2D rowHits;
out float result;

void main() {
    int count = 0;
    for (int y = 0; y < N; ++y) count += texelFetch(rowHits, ivec2(0, y), 0).r;
    result = 4.0 * float(count) / float(N * N * DARTS);
}

// The estimate is off by about 1.6 / √darts: each further digit takes a hundred
// times the work.
// Try: move trial to see that scatter, then double N and see it halve.
