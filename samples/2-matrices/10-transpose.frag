//! title  Transpose
//! about  A fragment cannot choose where it writes, so it works out where to read.
//! param  ROWS = 24 from 1 to 1024
//! param  COLS = 40 from 1 to 1024
//! input  A = iota(ROWS, COLS)
//! output cols(A), rows(A)
//! check  A.T
#version 330 core

uniform sampler2D A;
out float result;

// On a CPU you may think "send A[i][j] to result[j][i]". That is a scatter, and
// a fragment cannot do it: its place in the result is fixed before it starts.
// So ask the question backwards, "which cell belongs here?". That is a gather,
// and nearly every kernel in this gallery is one.
void main() {
    ivec2 cell = ivec2(gl_FragCoord.xy);  // x is the column, y the row
    result = texelFetch(A, cell.yx, 0).r;
}

// Mixing up x and y is the commonest bug in GPU code, and square matrices hide
// it, because every read still lands inside the texture.
// Try: write cell.xy, first as it is, and then with ROWS equal to COLS.
