//! title  Prefix sum
//! about  Running totals in log₂ N passes turn random steps into random walks.
//! param  N = 256 from 2 to 16384
//! param  ROWS = 64 from 1 to 256
//! input  A = uniform(ROWS, N, -1, 1)
//! output rows(A), cols(A)
//! repeat ceil(log2(cols(A))): A = output
//! check  cumsum(A, 1)
#version 330 core

uniform sampler2D A;
uniform int iFrame;  // the step of the repeat, from 0
out float result;

// Each running total seems to need the one before it. Hillis and Steele's scan
// breaks that chain: every cell adds the cell 1 to its left, then the cell 2 to
// its left, then 4... After each step it holds the sum of twice as many terms.
void main() {
    ivec2 cell = ivec2(gl_FragCoord.xy);
    int reach = 1 << iFrame;

    result = texelFetch(A, cell, 0).r;
    if (cell.x >= reach)
        result += texelFetch(A, ivec2(cell.x - reach, cell.y), 0).r;
}

// That is about N log₂ N additions where a CPU needs N. Parallel algorithms
// often do more work so as to take fewer steps. A scan also tells each item
// that passes a filter where it belongs in a packed list.
// Try: make A ones(ROWS, N), and step through the passes.
