// rtc: relative to centre.
//
// A float has about seven digits. At the Earth's radius, 6,378,137 m, that leaves steps of half a
// metre. So the CPU subtracts one float64 centre from every cell, and the GPU sees only the small
// offsets, which keep their millimetres. The CPU adds the centre back to an rtc output.
//
// Adding to an offset, averaging offsets and subtracting two of them all mean what they would for
// the values. Multiplying does not: 2 * offset is not the offset of 2 * value.

float decodeRtc(vec4 texel) { return texel.r; }
vec4 encodeRtc(float offset) { return vec4(offset, 0.0, 0.0, 1.0); }
