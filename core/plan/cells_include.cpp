#include "core/plan/cells_include.h"

#include <fmt/format.h>

namespace texelbench::plan {
namespace {

std::string readerOf(const std::string& name, const Format& format, bool mayBeFolded) {
    const std::string unfold =
        R"(int index = cell.y * (({0}_size.x + {1} - 1) / {1}) + place.x, width = textureSize({0}, 0).x;
    place = ivec2(index % width, index / width);)";
    return fmt::format(R"({2} {0}_at(ivec2 cell) {{
    if (!{0}_has(cell)) return {2}(0);
    ivec2 place = ivec2(cell.x / {1}, cell.y);
    int part = cell.x - place.x * {1};
    {3}
    {4}vec4 texel = texelFetch({0}, place, 0);
    return {5};
}})",
                       name, format.cellsPerTexel, format.cellType,
                       mayBeFolded ? fmt::format(fmt::runtime(unfold), name, format.cellsPerTexel) : "",
                       format.storage.glslPrefix(), format.readCell);
}

std::string outputCellFunction(glsl::ShaderStage stage, bool mayBeFolded) {
    const std::string unfold =
        "if ({0}.z > 0) {{ int index = place.y * {0}.z + place.x; place = ivec2(index % {0}.w, index / {0}.w); }}";
    return fmt::format("ivec2 outputCell() {{ ivec2 place = ivec2({}.xy); {} return place * {}.xy; }}",
                       stage == glsl::ShaderStage::Compute ? "gl_GlobalInvocationID" : "gl_FragCoord",
                       mayBeFolded ? fmt::format(fmt::runtime(unfold), outputMap) : "", outputMap);
}

} // namespace

glsl::Source withCells(const glsl::Source& source, const StageText& text, glsl::ShaderStage stage,
                       const FormatsByName& matrices, bool mayBeFolded) {
    const glsl::Origin origin{source.originOf(1).line, std::make_shared<const std::string>(cellsInclude), 1};
    // The readers go below the user's text, which declares the samplers, and their prototypes above it.
    glsl::Source above, below;
    std::set<std::string> included = text.included;
    above.add(fmt::format("uniform highp ivec2 output{}; uniform highp ivec4 {};", sizeSuffix, outputMap), origin);
    if (text.mentions("outputCell") && stage != glsl::ShaderStage::Vertex) {
        above.add("ivec2 outputCell();", origin);
        below.add(outputCellFunction(stage, mayBeFolded), origin);
    }
    for (const auto& [name, format] : matrices) {
        const bool read = text.mentions(name + "_at");
        if (name == "output" ||
            (!read && !text.mentions(name + "_has") && !text.mentions(name + std::string(sizeSuffix))))
            continue;
        above.add(fmt::format("uniform highp ivec2 {0}_size;\nbool {0}_has(highp ivec2 cell) {{ return "
                              "all(greaterThanEqual(cell, ivec2(0))) "
                              "&& all(lessThan(cell, {0}_size)); }}",
                              name),
                  origin);
        if (!read)
            continue;
        if (!text.structure.variable(name))
            below.add(fmt::format("uniform highp {}sampler2D {};", format->storage.glslPrefix(), name), origin);
        if (included.emplace(format->helper).second)
            below.add(helperSource(format->helper, origin.line));
        above.add(fmt::format("{} {}_at(ivec2 cell);", format->cellType, name), origin);
        below.add(readerOf(name, *format, mayBeFolded), origin);
    }
    above.add(source);
    above.add(below);
    return above;
}

} // namespace texelbench::plan
