//! title  Fast Fourier transform
//! about  The spectrum of every row in log₂ N passes: a siren's pitch rises and falls.
//! param  POWER = 7 from 1 to 12
//! param  ROWS = 256 from 1 to 512
//! param  noise = 0.5 from 0 to 8
//! let    N = 2 ** POWER
//! let    pitch = 0.5 + 0.35 * sin(linspace(0, 4 * pi, ROWS).T)
//! let    phase = 2 * pi * pitch * iota(1, N)
//! input  A = channels(cos(phase), sin(phase)) + noise * normal(ROWS, 2 * N) as f32x2
//! let    angle = -4 * pi * iota(1, cols(A) // 4) / cols(A)
//! input  TURNS = channels(cos(angle), sin(angle)) as f32x2
//! output rows(A), cols(A) as f32x2
//! repeat POWER: A = output
//! check  fft(A)
#version 330 core

// As f32x2 a texel is one complex number: real in x, and imaginary in y.
uniform sampler2D A, TURNS;
uniform int iFrame;  // the step of the repeat, from 0
out vec2 result;

vec2 times(vec2 a, vec2 b) {
    return vec2(a.x * b.x - a.y * b.y, a.x * b.y + a.y * b.x);
}

// Each step joins pairs of transforms into ones of twice the length: that of
// the even samples, plus or minus that of the odd samples turned by an angle.
// This is Stockham's form. It writes to a second texture, as a GPU has to
// anyway, and in return needs no pass to undo a bit-reversed order.
void main() {
    ivec2 cell = ivec2(gl_FragCoord.xy);
    int n = textureSize(A, 0).x;
    int size = 1 << iFrame;  // of the transforms so far

    int k = cell.x % size;
    int source = cell.x / (2 * size) * size + k;
    vec2 even = texelFetch(A, ivec2(source, cell.y), 0).xy;
    vec2 odd = texelFetch(A, ivec2(source + n / 2, cell.y), 0).xy;

    // The angle is -pi * k / size. Its cosine and sine come from a table, since
    // GLSL lets a GPU's own be wrong in the fourth digit, and some are.
    vec2 turn = texelFetch(TURNS, ivec2(k * (n / (2 * size)), 0), 0).xy;
    vec2 turned = times(odd, turn);
    result = (cell.x & size) == 0 ? even + turned : even - turned;
}

// Try: raise noise until A shows no pattern, and the siren is still there.
// Then change the sign of the angle: what does that do to the spectrum?
