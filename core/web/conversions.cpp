#include "core/web/conversions.h"

#include "core/web/expression_typer.h"

#include <algorithm>
#include <utility>

namespace texelbench::web {
namespace {

const std::set<std::string_view> declarationQualifiers{"const",    "uniform",   "in",      "out",          "inout",
                                                       "highp",    "mediump",   "lowp",    "flat",         "smooth",
                                                       "centroid", "invariant", "precise", "noperspective"};
/// What follows one of these can be walked as statements of its own: a condition is an expression in brackets.
const std::set<std::string_view> plainKeywords{"do", "else", "break", "continue", "discard", "default", ":", ";"};

class StatementTyper : ExpressionTyper {
public:
    explicit StatementTyper(std::span<const glsl::Token> tokens) : ExpressionTyper(tokens), all_(tokens) {}

    glsl::Tokens run() && {
        while (!atEnd())
            statement();
        return converted();
    }

private:
    void statement() {
        if (accept("{")) {
            scoped([&] {
                while (!atEnd() && !accept("}"))
                    statement();
            });
        } else if (accept("for") || accept("while") || accept("if")) {
            scoped([&] { controlled(); });
        } else if (accept("switch")) {
            const Type outer = std::exchange(selectorType_, expression().type);
            statement();
            selectorType_ = outer;
        } else if (accept("case")) {
            initialiser(selectorType_);
        } else if (accept("return")) {
            if (peek() != ";")
                initialiser(returnType_);
            accept(";");
        } else if (peek() == "precision") {
            at_ = glsl::findOutsideBrackets(all_, at_, ";");
        } else if (plainKeywords.contains(peek().text)) {
            ++at_;
        } else if (!declaration()) {
            expression();
            accept(";");
        }
    }

    /// The brackets after a keyword, and the statement that they control.
    void controlled() {
        const size_t close = glsl::closingBracket(all_, at_++);
        while (at_ < close)
            statement();
        at_ = close + 1;
        statement();
        if (accept("else"))
            statement();
    }

    template <typename Walk>
    void scoped(Walk walk) {
        scopes_.emplace_back();
        walk();
        scopes_.pop_back();
    }

    /// Returns whether there were any.
    bool skipQualifiers() {
        const size_t begin = at_;
        while (peek() == "layout" || declarationQualifiers.contains(peek().text))
            at_ = (peek() == "layout" ? glsl::closingBracket(all_, at_ + 1) : at_) + 1;
        return at_ > begin;
    }

    Type typeSpecifier() {
        if (!accept("struct"))
            return {name(), arraySuffix()};
        const std::string tag = peek() == "{" ? "struct " + std::to_string(at_) : name();
        std::vector<Field> fields;
        accept("{");
        while (!atEnd() && !accept("}")) {
            skipQualifiers();
            const Type type = typeSpecifier();
            do
                fields.push_back(declarator(type));
            while (accept(","));
            accept(";");
        }
        structs_[tag] = fields;
        return {tag, arraySuffix()};
    }

    Field declarator(const Type& type) {
        return {peek().isName() ? name() : "", {type.name, arraySuffix() || type.array}};
    }

    std::string name() {
        std::string text = peek().text;
        ++at_;
        return text;
    }

    /// False, having moved nowhere, if the statement is an expression.
    bool declaration() {
        const size_t begin = at_;
        const bool qualified = skipQualifiers();
        if (!isType(peek()) && peek() != "struct") {
            at_ = qualified ? glsl::findOutsideBrackets(all_, at_, ";") : begin;
            return qualified;
        }
        const Type type = typeSpecifier();
        if (peek() == "(") {
            at_ = begin;
            return false;
        }
        if (peek().isName() && peek(1) == "(") {
            function(type);
            return true;
        }
        variables(type, begin);
        return true;
    }

    /// Since GLSL 4.20 a local `const` can hold any value. In ES such a variable has to be a plain one.
    void variables(const Type& type, size_t begin) {
        const auto qualifiers = glsl::Range{begin, at_}.of(all_);
        const auto word = std::ranges::find(qualifiers, "const", &glsl::Token::text);
        const size_t valuesBefore = runTimeValues_;
        do {
            const Field variable = declarator(type);
            if (accept("="))
                initialiser(variable.type);
            const bool known = runTimeValues_ == valuesBefore || scopes_.size() == 1;
            scopes_.back()[variable.name] = {variable.type, word != qualifiers.end() && known};
            if (word != qualifiers.end() && !known)
                replace(begin + (word - qualifiers.begin()), "");
        } while (accept(","));
        accept(";");
    }

    void function(const Type& result) {
        renameOwnFunction(at_);
        std::vector<Signature>& overloads = functions_[name()];
        scoped([&] {
            Signature signature{result};
            const size_t close = glsl::closingBracket(all_, at_++);
            while (at_ < close && !accept("void")) {
                skipQualifiers();
                const Field parameter = declarator(typeSpecifier());
                scopes_.back()[parameter.name] = {parameter.type};
                signature.parameters.push_back(parameter.type);
                accept(",");
            }
            at_ = close + 1;
            overloads.push_back(signature);
            returnType_ = result;
            statement();
        });
    }

    void initialiser(const Type& type) {
        if (peek() != "{") {
            Operand value = assignment();
            convert(value, type);
            return;
        }
        const size_t close = glsl::closingBracket(all_, at_);
        const std::vector<Type> parts = partsOf(type, close - at_);
        replace(at_++, type.name + (type.array ? "[](" : "("));
        for (size_t i = 0; at_ < close; ++i) {
            initialiser(i < parts.size() ? parts[i] : type.element());
            if (accept(",") && at_ == close)
                replace(close - 1, "");
        }
        replace(close, ")");
        at_ = close + 1;
    }

    std::span<const glsl::Token> all_;
    Type returnType_, selectorType_;
};

} // namespace

glsl::Tokens withExplicitConversions(std::span<const glsl::Token> tokens) {
    return StatementTyper(tokens).run();
}

} // namespace texelbench::web
