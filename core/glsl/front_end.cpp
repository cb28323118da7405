#include "core/glsl/front_end.h"

#include "core/glsl/compiler_log.h"

#include <glslang/Public/ResourceLimits.h>
#include <glslang/Public/ShaderLang.h>

namespace texelbench::glsl {
namespace {

constexpr int unusedDefaultVersion = 100;

class FrontEnd {
public:
    FrontEnd(const Source& source, ShaderStage stage)
        : text_(source.text.c_str()), shader_(stage == ShaderStage::Vertex     ? EShLangVertex
                                              : stage == ShaderStage::Fragment ? EShLangFragment
                                                                               : EShLangCompute) {
        [[maybe_unused]] static const bool started = glslang::InitializeProcess();
        shader_.setStrings(&text_, 1);
    }

    glslang::TShader* operator->() { return &shader_; }

private:
    const char* text_;
    glslang::TShader shader_;
};

} // namespace

Source preprocess(const Source& source, ShaderStage stage) {
    FrontEnd frontEnd(source, stage);
    glslang::TShader::ForbidIncluder noIncludes;
    Source expanded{"", source.origins};
    if (!frontEnd->preprocess(GetDefaultResources(), unusedDefaultVersion, ENoProfile, false, false, EShMsgDefault,
                              &expanded.text, noIncludes))
        throw compileError(frontEnd->getInfoLog(), source);
    return expanded;
}

void validate(const Source& source, ShaderStage stage) {
    FrontEnd frontEnd(source, stage);
    // glslang declares this function of an Intel extension unasked, and in ES lets nothing else have its name.
    frontEnd->setPreamble("#define average tb_user_average\n");
    if (frontEnd->parse(GetDefaultResources(), unusedDefaultVersion, false, EShMsgCascadingErrors))
        return;
    const Error error = compileError(frontEnd->getInfoLog(), source);
    if (error.first().message.starts_with("memory exhausted")) // The parser's words for its stack being full.
        throw Error(Code::TooLarge, "Statements nest too deeply here. Move some into functions.", error.first().line);
    throw Error(error);
}

} // namespace texelbench::glsl
