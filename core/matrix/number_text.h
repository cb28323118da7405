#pragma once

#include <string>

namespace texelbench {

/// Writes a value in the fewest digits that read back to it in some format, and returns the end of the text.
/// It ignores the locale and spells `nan`, `inf` and `-inf` so. `out` has room for numberTextCapacity bytes.
using NumberWriter = char* (*)(char* out, double value);
inline constexpr int numberTextCapacity = 40;

char* writeFloat64(char* out, double value);
char* writeFloat32(char* out, double value);
/// For any other format, where `stored` gives the value that the format keeps of a number.
char* writeShortest(char* out, double value, double (*stored)(double));

inline std::string numberText(double value, NumberWriter write = writeFloat64) {
    char text[numberTextCapacity];
    return {text, write(text, value)};
}

} // namespace texelbench
