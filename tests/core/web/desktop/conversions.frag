//! param  N = 5
//! param  weights = [1, 2, 3]
//! param  turn = [[0, 1], [2, 0]]
//! param  flip = 1
//! input  A = uniform(4, N, 1, 2)
//! input  I = randint(4, N, -9, 9)
//! input  U = randint(4, N, 0, 9)
//! output 4, N
#version 330 core
#define SQUARE(x) ((x) * (x))
#define HALF 1 / 2
uniform sampler2D A;
uniform isampler2D I;
uniform usampler2D U;
uniform float weights[3];
uniform mat2 turn;
uniform bool flip;
in vec2 uv;
layout(location = 0) out float result;

const float scale = N, table[3] = float[3](1, 2.5f, N);
const vec2 origin = ivec2(1, 2);
struct Hit { float distance; vec2 at[2]; };

float twice(float x) { return 2 * x; }
float sumOf(float values[3]) { return values[0] + values[1] + values[2]; }
vec2 middle(ivec2 size) { return size / 2 * 1.0; }
void parts(float x, out float whole, inout float rest) { rest += modf(x, whole); }

void main() {
    ivec2 cell = ivec2(gl_FragCoord);
    float a = texture(A, (cell + .5) / textureSize(A, 0), 0).x;
    int i = texelFetch(I, cell, 0).x;
    uint u = texelFetch(U, cell, 0).x;
    Hit hit = Hit(i, vec2[](cell, uv * N));
    float whole, rest = u;
    parts(cell.x, whole, rest);

    float sum = SQUARE(a + i) + HALF + a * HALF + twice(u) + twice(-i) + sumOf(weights) * table[cell.x % 3];
    sum += (turn * cell).x + (cell * turn).y + (turn * 2)[0][1] + length(cell - origin) + dot(cell, middle(cell + 3));
    sum += mix(0, 10, a) + step(1, i) + smoothstep(0, 4, cell.x) + clamp(i, 0, a) + mod(i, 4) + min(u, 2.5) + abs(i);
    sum += sqrt(u) + exp2(-1) + floor(i / 2) + atan(1, cell.x + 1) + distance(cell, origin) + sign(i) / 2;
    sum -= flip ? i : a;
    sum *= a > 1.5 && i != 2.0 ? 1 : -1;
    sum /= scale;
    for (float t = 0; t < 2; t++) sum += t == 1 ? hit.distance : hit.at[1].x;
    do sum += 1e0 + 0x10 + 1U; while (sum < -1000);
    sum += all(lessThan(cell, origin + 0.5)) ? whole : rest;
    sum += textureLod(A, vec2(0), 0).r + textureOffset(A, uv, ivec2(1, 0)).r + (i++, cell).y + - -i + ~i;
    result = sum + (cell == origin ? 100 : 0) + weights.length();
}
