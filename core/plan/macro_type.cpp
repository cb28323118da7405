#include "core/plan/macro_type.h"

#include "core/base/text.h"

#include <algorithm>

namespace texelbench::plan {
namespace {

class MacroTyper {
public:
    using Base = glsl::NumericType::Base;
    using Found = std::optional<Base>;

    explicit MacroTyper(const StageText& text) : structure_(text.structure) {
        for (const glsl::Token& token : glsl::tokenise(text.source)) {
            const glsl::Tokens words = glsl::directiveWords(token);
            if (words.size() > 2 && words[0] == "define")
                bodies_.emplace(words[1].text, glsl::Tokens(words.begin() + 2, words.end()));
        }
    }

    Found ofMacro(const std::string& name) {
        // It is marked first, since macros may name each other.
        if (!known_.emplace(name, std::nullopt).second || known_.size() > limits::nesting)
            return known_[name];
        std::set<Found> types;
        for (auto [body, end] = bodies_.equal_range(name); body != end; ++body)
            collect(body->second, types);
        return known_[name] = widest(types);
    }

private:
    /// One float makes the whole a float, whatever else is unknown.
    static Found widest(const std::set<Found>& types) {
        for (const Found type :
             std::initializer_list<Found>{Base::Double, Base::Float, std::nullopt, Base::Uint, Base::Int, Base::Bool})
            if (types.contains(type))
                return type;
        return std::nullopt;
    }

    static Base ofNumber(const std::string& lower) {
        if (!lower.starts_with("0x") && lower.find_first_of(".ef") != std::string::npos)
            return Base::Float;
        return lower.ends_with('u') ? Base::Uint : Base::Int;
    }

    Found ofName(const std::string& name) {
        if (name == "true" || name == "false")
            return Base::Bool;
        const glsl::Variable* variable = structure_.variable(name);
        const auto type = glsl::NumericType::named(variable ? variable->type : name);
        return type ? type->base : ofMacro(name);
    }

    void collect(const glsl::Tokens& body, std::set<Found>& types) {
        for (size_t i = 0; i < body.size(); ++i) {
            if (body[i].kind == glsl::Token::Kind::Number)
                types.insert(ofNumber(lowerCase(body[i].text)));
            else if (body[i].isName() && (i == 0 || body[i - 1] != "."))
                types.insert(ofName(body[i].text));
            // A constructor converts its arguments, and an index is not the value.
            const bool constructor =
                body[i] == "(" && i > 0 && (glsl::NumericType::named(body[i - 1].text) || body[i - 1] == "]");
            if (constructor || body[i] == "[")
                i = glsl::closingBracket(body, i);
        }
    }

    const glsl::Structure& structure_;
    std::multimap<std::string, glsl::Tokens> bodies_;
    std::map<std::string, Found> known_;
};

} // namespace

std::optional<glsl::NumericType::Base> macroType(const StageText& text, const std::string& name) {
    return text.directiveNames.contains(name) ? MacroTyper(text).ofMacro(name) : std::nullopt;
}

} // namespace texelbench::plan
