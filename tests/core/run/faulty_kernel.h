#pragma once

#include "tests/support/gpu.h"

#include <fmt/format.h>

/// A kernel with one input, into which a test puts a mistake.
namespace texelbench::test {

inline constexpr int bodyLine = 12;

/// `header` is up to three lines without their `//!`. The body begins on bodyLine.
inline std::string kernelWith(std::vector<std::string> header, const std::string& body,
                              const std::string& type = "float") {
    header.resize(3, "#");
    return fmt::format(R"(//! {}
//! {}
//! {}
#version 330 core
uniform sampler2D A;
in vec2 uv;
out {} result;
float at(int x, int y) {{ return texelFetch(A, ivec2(x, y), 0).r; }}
void main() {{
    ivec2 size = textureSize(A, 0);
    int x = int(gl_FragCoord.x), y = int(gl_FragCoord.y);
    {}
}}
)",
                       header[0], header[1], header[2], type, body);
}

inline Verdict verdictOf(const std::string& input, const std::string& check, const std::string& body,
                         const std::string& output = "#", const std::string& type = "float") {
    const ReportPtr report = run(kernelWith({"input A = " + input, output, "check " + check}, body, type));
    if (report->status != Status::Mismatch)
        throw std::runtime_error(body + " is no mismatch: " + testing::PrintToString(report->diagnostics));
    return *report->verdict;
}

MATCHER_P2(Blames, cause, words, std::string(nameOf(cause)) + ", saying " + words) {
    *result_listener << nameOf(arg.cause) << ": " << arg.message;
    return arg.cause == cause && arg.message.find(words) != std::string::npos;
}

} // namespace texelbench::test
