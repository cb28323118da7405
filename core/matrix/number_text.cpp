#include "core/matrix/number_text.h"

#include <fmt/compile.h>

#include <cmath>

namespace texelbench {

char* writeFloat64(char* out, double value) {
    return fmt::format_to(out, FMT_COMPILE("{}"), std::isnan(value) ? std::abs(value) : value);
}

char* writeFloat32(char* out, double value) {
    return fmt::format_to(out, FMT_COMPILE("{}"), static_cast<float>(std::isnan(value) ? std::abs(value) : value));
}

} // namespace texelbench
