//! title  Map coordinates: f32, rtc and df64
//! about  One small spiral, an Earth's radius from the origin, stored in three ways.
//! param  N = 600 from 2 to 4096
//! param  far = 6378137.0 from 1000 to 16000000
//! param  radius = 3.0 from 0.1 to 50
//! let    t = linspace(0, 1, N).T
//! let    spiral = radius * t * hstack(cos(30 * t), sin(30 * t))
//! let    track = far + [0.37, 0.21] + spiral
//! input  plain = track as f32
//! input  centred = track as rtc
//! input  paired = track as df64
//! let    snapped = float32(track) - float32(track[0])
//! let    aside = [2.5 * radius, 0]
//! output 3 * N, 2
//! # rtc and df64 must give the true spiral, and f32 only what a float can hold.
//! check  vstack(snapped - aside, spiral, spiral + aside) within 2e-6 * radius + 1e-6
//! show   output as points
#version 400 core
//! include df64

uniform sampler2D plain, centred, paired;
uniform float radius;
out float result;

// A map draws each point relative to the camera, which stands at the track's
// first point. A row is a point, and its two columns are x and y in metres.
void main() {
    ivec2 cell = ivec2(gl_FragCoord.xy);
    int way = cell.y / N;
    ivec2 point = ivec2(cell.x, cell.y % N), camera = ivec2(cell.x, 0);

    float offset;
    if (way == 0) {
        // Left, f32. At six million metres a float moves in steps of half a
        // metre. The spiral was ruined before it reached the GPU.
        offset = texelFetch(plain, point, 0).r - texelFetch(plain, camera, 0).r;
    } else if (way == 1) {
        // Middle, rtc. The same code and the same four bytes, but the CPU first
        // subtracted a centre in float64. All points must lie near that centre.
        offset = texelFetch(centred, point, 0).r
               - texelFetch(centred, camera, 0).r;
    } else {
        // Right, df64. A second float holds what the first rounded off. That is
        // twice the bytes and many times the work, but good all over the globe.
        offset = df64Sub(decodeDf64(texelFetch(paired, point, 0)),
                         decodeDf64(texelFetch(paired, camera, 0))).x;
    }
    result = offset + (cell.x == 0 ? 2.5 * radius * float(way - 1) : 0.0);
}

// Try: move far slowly, and the left spiral jitters as maps do when zoomed in.
// How near to the origin must it be to look like the others?
