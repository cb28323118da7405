#include "core/glsl/usage.h"

#include <algorithm>

namespace texelbench::glsl {
namespace {

bool isLookup(const Token& token) {
    return token == "texture" || token == "texelFetch" || token == "texelFetchOffset" || token == "textureLod" ||
           token == "textureOffset" || token == "imageLoad";
}

/// The last channel that is taken from the texel which is the tokens `texel`, if that is plain.
std::optional<int> channelTaken(const Tokens& tokens, Range texel) {
    if (tokens[texel.end] == ".") {
        size_t last = 0;
        for (const char letter : tokens[texel.end + 1].text)
            last = std::max(last, std::string_view("rgbaxyzwstpq").find(letter) % 4);
        return static_cast<int>(last);
    }
    if (tokens[texel.end] == "[")
        return constantValue(Range{texel.end + 1, closingBracket(tokens, texel.end)}.of(tokens), {});
    const Token& function = tokens[texel.begin - 2];
    const bool mixes = function == "dot" || function == "length" || function == "distance" || function == "normalize";
    const bool wholeArgument = tokens[texel.begin - 1] == "(" && (tokens[texel.end] == "," || tokens[texel.end] == ")");
    return mixes && wholeArgument ? std::optional(3) : std::nullopt;
}

/// Follows a texel that was put in a variable, up to the end of its block or its first change.
void followVariable(const Tokens& tokens, const std::string& name, Range rest, const std::string& sampler,
                    std::vector<ChannelRead>& reads) {
    for (size_t i = rest.begin, depth = 1; i < rest.end && depth > 0; ++i) {
        depth += (tokens[i] == "{") - (tokens[i] == "}");
        if (tokens[i] != name || tokens[i - 1] == ".")
            continue;
        const Token& next = tokens[tokens[i + 1] == "." ? i + 3 : i + 1];
        if (next == "=" || next == "+=" || next == "-=")
            return;
        if (const auto channel = channelTaken(tokens, {i, i + 1}))
            reads.push_back({sampler, *channel, tokens[i].origin});
    }
}

} // namespace

std::vector<const Variable*> outputsOf(const Shader& shader) {
    std::vector<const Variable*> outputs = shader.structure.with(StorageClass::Out);
    std::ranges::stable_sort(outputs, {}, [](const Variable* output) {
        const auto location = output->layout.find("location");
        return location == output->layout.end() ? 0 : location->second;
    });
    return outputs;
}

bool writesEveryOutput(const Shader& shader) {
    const Tokens& tokens = shader.tokens;
    if (shader.stage != ShaderStage::Fragment || shader.structure.live.contains("discard"))
        return false;

    std::set<std::string> written;
    const Range body = shader.structure.function("main")->body;
    const auto main = body.of(tokens);
    const size_t firstReturn = body.begin + (std::ranges::find(main, "return", &Token::text) - main.begin());
    for (size_t i = body.begin; i < firstReturn; ++i) {
        if (tokens[i] == "{" || tokens[i] == "(") {
            i = closingBracket(tokens, i);
        } else if (tokens[i + 1] == "=" && (i == body.begin || tokens[i - 1] == ";" || tokens[i - 1] == "}")) {
            // An earlier mention is a read of it, or a local variable that hides it.
            const auto before = Range{body.begin, i}.of(tokens),
                       value = Range{i + 2, findOutsideBrackets(tokens, i, ";")}.of(tokens);
            if (std::ranges::count(before, tokens[i].text, &Token::text) +
                    std::ranges::count(value, tokens[i].text, &Token::text) ==
                0)
                written.insert(tokens[i].text);
        }
    }
    return std::ranges::all_of(outputsOf(shader),
                               [&](const Variable* output) { return written.contains(output->name); });
}

std::vector<ChannelRead> channelReads(const Shader& shader) {
    const Tokens& tokens = shader.tokens;
    std::vector<ChannelRead> reads;
    for (const Function& function : shader.structure.functions) {
        if (!shader.structure.live.contains(function.name))
            continue;
        const auto parameters = function.parameters.of(tokens);
        for (size_t i = function.body.begin; i < function.body.end; ++i) {
            if (!isLookup(tokens[i]) || tokens[i + 1] != "(" ||
                std::ranges::count(parameters, tokens[i + 2].text, &Token::text) > 0)
                continue;
            const std::string& sampler = tokens[i + 2].text;
            const Range call{i, closingBracket(tokens, i + 1) + 1};
            if (const auto channel = channelTaken(tokens, call))
                reads.push_back({sampler, *channel, tokens[i].origin});
            else if (tokens[i - 1] == "=" && NumericType::named(tokens[i - 3].text) && tokens[call.end] == ";")
                followVariable(tokens, tokens[i - 2].text, {call.end, function.body.end}, sampler, reads);
        }
    }
    return reads;
}

} // namespace texelbench::glsl
