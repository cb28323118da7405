#pragma once

#include "core/glsl/shader.h"

/// What can be read off a shader without running it.
namespace texelbench::glsl {

/// A fragment shader's outputs, in order of their colour targets.
std::vector<const Variable*> outputsOf(const Shader& shader);

/// True only if `main` plainly assigns the whole of every output, whatever path it takes.
bool writesEveryOutput(const Shader& shader);

struct ChannelRead {
    std::string sampler;
    int channel = 0; ///< The last that it takes: 0 for r, 3 for a.
    Origin origin;
};

/// The reads that name a channel, as in `texture(A, uv).g`, or that mix all four, as `dot` does.
std::vector<ChannelRead> channelReads(const Shader& shader);

} // namespace texelbench::glsl
