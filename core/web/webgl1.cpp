#include "core/web/webgl1.h"

#include "core/base/text.h"
#include "core/kernel/samples.h"

#include <fmt/format.h>

#include <algorithm>
#include <bit>

namespace texelbench::web {
namespace {

struct Lack {
    std::string_view words;
    std::string_view remedy;
    Severity severity = Severity::Error;
};

constexpr Lack lacks[]{
    {"uint uvec2 uvec3 uvec4", "Use int or float."},
    {"isampler2D usampler2D", "Store the numbers as rgba8-int, and read them through a sampler2D."},
    {"<< >> & | ^ ~ <<= >>= &= |= ^=", "Multiply and divide by powers of two, with floor and mod."},
    {"% %=", "Use a - a / b * b, or mod on floats."},
    {"texelFetch texelFetchOffset textureOffset", "Read at the texel's centre: texture2D(A, (cell + 0.5) / size)."},
    {"textureSize", "Take the size from a uniform, such as A_texels."},
    {"floatBitsToInt floatBitsToUint intBitsToFloat uintBitsToFloat packHalf2x16 unpackHalf2x16 packUnorm2x16 "
     "unpackUnorm2x16 packSnorm2x16 unpackSnorm2x16 bitCount findLSB findMSB bitfieldExtract bitfieldReverse",
     "Find the bits by arithmetic, as the rgba8-float helper does."},
    {"round roundEven trunc modf isnan isinf sinh cosh tanh asinh acosh atanh transpose inverse determinant "
     "outerProduct fma",
     "Write it as a function of your own."},
    {"mat2x3 mat2x4 mat3x2 mat3x4 mat4x2 mat4x3", "Its matrices are square."},
    {"while", "Use a for loop with a constant limit, and break out of it."},
    {"switch", "Use if and else."},
    {"flat", "Give every vertex the same float."},
    {"gl_VertexID gl_InstanceID", "Pass the number as an attribute."},
    {"dFdx dFdy fwidth", "The extension OES_standard_derivatives adds it.", Severity::Warning},
    {"textureLod textureGrad", "The extension EXT_shader_texture_lod adds it.", Severity::Warning},
};

/// Such a helper has a second text for WebGL 1.
bool adaptsItself(const glsl::Origin& origin) {
    return origin.file && std::ranges::any_of(kernel::helpers(), [&](const kernel::Helper& helper) {
               return helper.name == *origin.file && helper.text.find("__VERSION__") != std::string_view::npos;
           });
}

void addFinding(Diagnostics& findings, const Diagnostic& finding) {
    if (std::ranges::find(findings, finding) == findings.end())
        findings.push_back(finding);
}

/// The rules are those of appendix A of GLSL ES 1.00, which WebGL 1 makes binding.
class OldShaderCheck {
public:
    OldShaderCheck(const glsl::Shader& shader, Diagnostics& findings)
        : shader_(shader), tokens_(shader.tokens), findings_(findings) {}

    void run() {
        for (size_t i = 0; i + 1 < tokens_.size(); ++i) {
            if (tokens_[i] == "const")
                noteConstants(i);
            else if (tokens_[i] == "for")
                checkLoop(i + 1);
            else if (tokens_[i] == "[")
                checkIndex(i);
            else
                checkWord(i);
        }
    }

private:
    void report(size_t index, std::string_view message, Severity severity = Severity::Error) {
        // What an include lacks is said once, on its line.
        const glsl::Origin& origin = tokens_[index].origin;
        if (!adaptsItself(origin) && !(origin.file && !findings_.empty() && findings_.back().line == origin.line))
            addFinding(findings_, origin.diagnostic(severity, Code::Portability, message));
    }

    void checkWord(size_t index) {
        const std::string& word = tokens_[index].text;
        if (shader_.structure.function(word))
            return;
        for (const Lack& lack : lacks)
            if (std::ranges::count(split(lack.words, ' '), word) > 0)
                report(index, fmt::format("WebGL 1 has no '{}'. {}", word, lack.remedy), lack.severity);
    }

    void noteConstants(size_t index) {
        const size_t end = glsl::findOutsideBrackets(tokens_, index, ";)");
        for (size_t i = index; (i = glsl::findOutsideBrackets(tokens_, i + 1, "=;)")) < end;)
            constants_.insert(tokens_[i - 1].text);
    }

    bool isConstant(glsl::Range range, const std::set<std::string>& alsoAllowed = {}) const {
        for (size_t i = range.begin; i < range.end; ++i) {
            const std::string& word = tokens_[i].text;
            const bool builtinCall = tokens_[i + 1] == "(" && !shader_.structure.function(word);
            if (tokens_[i].isName() && tokens_[i - 1] != "." && !builtinCall && !constants_.contains(word) &&
                !alsoAllowed.contains(word))
                return false;
        }
        return true;
    }

    void checkLoop(size_t open) {
        const size_t close = glsl::closingBracket(tokens_, open);
        const std::string& index = tokens_[open + 2].text;
        const size_t test = glsl::findOutsideBrackets(tokens_, open + 1, ";") + 1;
        const bool declared = (tokens_[open + 1] == "int" || tokens_[open + 1] == "float") && tokens_[open + 3] == "=";
        if (!declared || tokens_[test] != index || tokens_[close - 1] == ";" || !isConstant({open + 4, close}, {index}))
            report(open,
                   "A loop in WebGL 1 counts one variable between constants, as in 'for (int k = 0; k < N; ++k)'. "
                   "Make the limit a param that is not a uniform, or loop to a constant and break.");
        counters_.insert(index);
    }

    void checkIndex(size_t open) {
        const size_t close = glsl::closingBracket(tokens_, open);
        const glsl::Variable* array = shader_.structure.variable(tokens_[open - 1].text);
        const bool anyIndex =
            shader_.stage == glsl::ShaderStage::Vertex && array && array->storage == glsl::StorageClass::Uniform;
        if (tokens_[close + 1] == "(")
            report(open, "WebGL 1 has no array constructors. Assign the elements one by one.");
        else if (!anyIndex && !isConstant({open + 1, close}, counters_))
            report(open, "An index in WebGL 1 is made of constants and loop counters. Choose the element with a loop "
                         "and an if, or read it from a texture.");
    }

    const glsl::Shader& shader_;
    const glsl::Tokens& tokens_;
    Diagnostics& findings_;
    std::set<std::string> constants_, counters_;
};

void checkOldTextures(const plan::Plan& plan, const plan::Draw& draw, Diagnostics& findings) {
    const auto report = [&](Severity severity, int line, const std::string& message) {
        addFinding(findings, {severity, Code::Portability, message, line});
    };
    const auto checkFormat = [&](const plan::Resource& resource, std::string_view extension) {
        const Format& format = *resource.layout.format;
        if (!format.storage.glslPrefix().empty())
            report(Severity::Error, resource.line,
                   fmt::format("WebGL 1 has no integer textures. Store {} as rgba8-int or rgba8-uint.", resource.name));
        else if (format.storage.scalar != Scalar::Unorm8)
            report(Severity::Warning, resource.line,
                   fmt::format("WebGL 1 keeps {} as {} only with the extension {}. rgba8-float needs none.",
                               resource.name, format.name, extension));
    };
    for (const plan::Read& read : draw.reads) {
        const plan::Resource& resource = plan.resources[read.resource];
        const auto [width, height] = resource.extent();
        if (resource.input && read.via == plan::Read::Via::Sampler)
            checkFormat(resource, "OES_texture_float");
        if (read.sampling.edge == kernel::Edge::Wrap && !std::has_single_bit(size_t{1} * width * height))
            report(Severity::Error, resource.line,
                   fmt::format("WebGL 1 wraps only textures whose sides are powers of two, and {} is {}×{} texels. Use "
                               "such a size, or wrap the coordinate with fract.",
                               resource.name, width, height));
    }
    for (const plan::Write& write : draw.writes)
        checkFormat(plan.resources[write.resource], "WEBGL_color_buffer_float");
    if (draw.writes.size() > 1 || plan.resources[draw.writes.front().resource].layers() > 1)
        report(
            Severity::Warning, plan.programs[draw.program].line,
            "WebGL 1 writes several colour targets only with the extension WEBGL_draw_buffers. One target needs none.");
}

} // namespace

Diagnostics webGl1Findings(const plan::Experiment& experiment) {
    Diagnostics findings;
    for (const auto& shaders : experiment.shaders) {
        if (shaders)
            OldShaderCheck(shaders->main, findings).run();
        if (shaders && shaders->vertex)
            OldShaderCheck(*shaders->vertex, findings).run();
    }
    for (const plan::Draw& draw : experiment.plan.draws)
        checkOldTextures(experiment.plan, draw, findings);
    return findings;
}

} // namespace texelbench::web
