#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace texelbench::kernel {

/// The built-in course lies among the samples, but its exercises are not in the gallery.
inline constexpr std::string_view courseFolder = "samples/course/";

/// A kernel file of samples/, built into the program.
struct Sample {
    std::string name;  ///< Its file's name, without the leading number and the extension.
    std::string group; ///< From its folder's name: "First steps".
    std::string title;
    std::string about;
    std::string_view text;
};

/// In the gallery's order.
const std::vector<Sample>& samples();
const Sample* findSample(std::string_view name);

/// A GLSL file that `//! include NAME` brings in.
struct Helper {
    std::string name;
    std::string_view text;
};

const std::vector<Helper>& helpers();

} // namespace texelbench::kernel
