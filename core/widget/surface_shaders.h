#pragma once

#include "core/codec/format.h"

#include <string>

namespace texelbench::widget {

struct ShaderPair {
    std::string vertex;
    std::string fragment;
};

/// Each decodes the engine's texture with the format's own helper, as a kernel would.
ShaderPair gridShaders(const Format& format);
ShaderPair pointShaders(const Format& format);

} // namespace texelbench::widget
