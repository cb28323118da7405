//! title  Bitonic sort
//! about  Sorts each row by a fixed network of comparisons, whatever the data.
//! param  POWER = 8 from 1 to 14
//! param  ROWS = 64 from 1 to 256
//! input  A = uniform(ROWS, 2 ** POWER, 0, 1)
//! output rows(A), cols(A)
//! repeat POWER * (POWER + 1) // 2: A = output
//! check  sort(A, 1)
#version 330 core

uniform sampler2D A;
uniform int iFrame;  // the step of the repeat, from 0
out float result;

// Quicksort decides where to write by looking at the data, and a fragment
// cannot. In a sorting network the pairs to compare are known beforehand.
//
// Stage s makes sorted runs of 2^s cells, rising and falling by turns. A rising
// run and a falling one together are "bitonic", and comparing cells that are
// half of that length apart, then a quarter, and so on down to 1, sorts them.
void main() {
    // Stage 1 has one step, stage 2 has two...
    int stage = 1, stepOfStage = iFrame;
    while (stepOfStage >= stage) stepOfStage -= stage++;
    int gap = 1 << (stage - 1 - stepOfStage);

    ivec2 cell = ivec2(gl_FragCoord.xy);
    float own = texelFetch(A, cell, 0).r;
    float partner = texelFetch(A, ivec2(cell.x ^ gap, cell.y), 0).r;

    // There is no swap. Both partners compare, and each keeps its own half.
    bool rising = (cell.x & (1 << stage)) == 0;
    bool left = (cell.x & gap) == 0;
    result = left == rising ? min(own, partner) : max(own, partner);
}

// A row must be a power of two long. Pad any other with a huge number.
// Try: play the steps from the start, and watch the runs merge.
