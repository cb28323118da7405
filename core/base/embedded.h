#pragma once

#include <optional>
#include <span>
#include <string_view>

namespace texelbench {

/// A file of samples/ or resources/glsl/ that the build put inside the program.
struct EmbeddedFile {
    std::string_view path; ///< From the project's root, such as "resources/glsl/df64.glsl".
    std::string_view content;
};

/// In order of path.
std::span<const EmbeddedFile> embeddedFiles();

inline std::optional<std::string_view> embeddedFile(std::string_view path) {
    for (const EmbeddedFile& file : embeddedFiles())
        if (file.path == path)
            return file.content;
    return std::nullopt;
}

} // namespace texelbench
