//! title  Where am I?
//! about  Each fragment writes its own coordinates, in texels and from 0 to 1.
//! param  ROWS = 4 from 1 to 64
//! param  COLS = 4 from 1 to 64
//! let    col = iota(ROWS, COLS) % COLS
//! let    row = iota(ROWS, COLS) // COLS
//! output ROWS, 4 * COLS
//! check  channels(col + 0.5, row + 0.5, (col + 0.5) / COLS, (row + 0.5) / ROWS) within 1e-5
#version 330 core

// The vertex stage draws two triangles over clip space, -1 to 1, and hands on
// (position + 1) / 2. The GPU interpolates that, so uv runs from 0 to 1.
in vec2 uv;

// A vec4 is four neighbouring columns of the result.
out vec4 result;

void main() {
    // A fragment sits at the centre of its texel: gl_FragCoord.xy is (0.5, 0.5)
    // in the first one, and uv there is half a texel from 0, never 0 itself.
    // ivec2(gl_FragCoord.xy) cuts off the halves, and gives the column and row.
    result = vec4(gl_FragCoord.xy, uv);
}

// Try: open the Coordinates panel and point at a texel. Row 0 of the matrix is
// y = 0, which OpenGL thinks of as the bottom and a matrix as the top.
