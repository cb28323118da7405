#include "app/editor/vocabulary.h"

#include "app/editor/declarations.h"
#include "app/editor/glsl_lexer.h"
#include "core/base/text.h"
#include "core/codec/format.h"
#include "core/expr/evaluate.h"
#include "core/kernel/kernel.h"
#include "core/kernel/samples.h"

#include <set>
#include <span>

namespace texelbench::app {
namespace {

using Span = GlslLexer::Span;

enum class Slot { None, Code, HeaderWord, Expression, Format, Helper };

struct Place {
    Slot slot = Slot::None;
    std::vector<Span> before; ///< The words before it: in the header, those of its own line after the `//!`.
    size_t start = 0, end = 0;
    bool newName = false;
};

void append(Terms& terms, const Terms& more) {
    terms.insert(terms.end(), more.begin(), more.end());
}

Slot slotInHeader(const std::vector<Span>& before) {
    if (before.empty())
        return Slot::HeaderWord;
    const std::string_view first = before.front().text;
    if (first == "title" || first == "about" || first == "hint")
        return Slot::None;
    if (first == "include")
        return Slot::Helper;
    // A format's name can hold a hyphen, and so be several words.
    const auto last = std::ranges::find_if(before.rbegin(), before.rend(),
                                           [](const Span& word) { return word.style == GlslLexer::HeaderWord; });
    const bool adjoining = last != before.rend() && (last == before.rbegin() || before.back().text == "-");
    return adjoining && last->text == "as" && first != "show" ? Slot::Format : Slot::Expression;
}

Place placeAt(std::string_view text, size_t position) {
    Place place{.start = position, .end = position};
    const auto widen = [&](auto belongs) {
        while (place.start > 0 && belongs(text[place.start - 1]))
            --place.start;
        while (place.end < text.size() && belongs(text[place.end]))
            ++place.end;
    };
    widen(isNameCharacter);

    // A letter stands in for the word, so that its style is known even if none is typed yet.
    const std::string upToWord = std::string(text.substr(0, place.start)) + 'x';
    std::vector<Span> spans = GlslLexer::spansOf(upToWord);
    const Span own = spans.back();
    spans.pop_back();
    if (own.isComment() || own.text != "x" || (place.start > 0 && text[place.start - 1] == '.'))
        return place;
    for (Span span : spans) {
        span.text = text.substr(span.text.data() - upToWord.data(), span.text.size());
        if (own.isHeader() && span.style == GlslLexer::HeaderComment)
            place.before.clear();
        else if (span.isHeader() == own.isHeader() && !span.isComment() && !trimmed(span.text).empty())
            place.before.push_back(span);
    }
    place.slot = own.isHeader() ? slotInHeader(place.before) : Slot::Code;
    if (place.slot == Slot::Format || place.slot == Slot::Helper)
        widen([](char c) { return isNameCharacter(c) || c == '-'; });
    const std::set<std::string_view> namers{"param", "let", "input", "pass", "struct", "#define"};
    place.newName = !place.before.empty() &&
                    (place.before.back().style == GlslLexer::Type || namers.contains(place.before.back().text));
    return place;
}

Terms headerNames(const kernel::Kernel& kernel, std::string_view text, bool forShader) {
    const std::vector<std::string_view> lines = split(text, '\n');
    Terms terms;
    const auto add = [&](const std::string& name, int line) {
        if (line > 0 && line <= std::ssize(lines))
            terms.push_back({name, std::string(trimmed(lines[line - 1]))});
    };
    for (const kernel::Definition& definition : kernel.definitions)
        if (!forShader || definition.kind != kernel::Definition::Kind::Let)
            add(definition.name, definition.line);
    for (const kernel::Pass& pass : kernel.passes)
        for (const std::string& name : pass.names)
            if (!forShader || name != "output")
                add(name, pass.line);
    return terms;
}

Terms cellFunctions(const kernel::Kernel& kernel) {
    Terms terms{{"outputCell", "outputCell()", "The first cell that this fragment writes: (column, row)."},
                {"output_size", "ivec2 output_size", "The result's columns and rows."},
                {"output_texels", "ivec2 output_texels", "The width and height of the result's texture."}};
    const auto add = [&](const std::string& name) {
        append(terms, {{name + "_at", name + "_at(ivec2 cell)", "The value at (column, row), or 0 outside the matrix."},
                       {name + "_has", name + "_has(ivec2 cell)", "Whether (column, row) is inside the matrix."},
                       {name + "_size", "ivec2 " + name + "_size", "The matrix's columns and rows."}});
    };
    for (const kernel::Definition& definition : kernel.definitions)
        if (definition.kind == kernel::Definition::Kind::Input)
            add(definition.name);
    for (const kernel::Pass& pass : std::span(kernel.passes).first(kernel.passes.size() - 1))
        std::ranges::for_each(pass.names, add);
    return terms;
}

Terms includedTerms(const kernel::Kernel& kernel) {
    std::set<std::string> included;
    for (const kernel::Include& include : kernel.includes())
        included.insert(include.name);
    Terms terms = included.contains("cells") ? cellFunctions(kernel) : Terms{};
    for (const kernel::Helper& helper : kernel::helpers())
        if (included.contains(helper.name))
            append(terms, functionsIn(helper.text));
    return terms;
}

Terms termsInCode(std::string_view text, size_t position) {
    const kernel::Kernel kernel = kernel::parse(text);
    const Terms ofHeader = headerNames(kernel, text, true);
    Terms terms = declarationsIn(text, position);
    for (Term& term : terms)
        if (const Term* line = findTerm(ofHeader, term.name); line && term.form.starts_with("uniform"))
            term.summary = line->form;
    append(terms, ofHeader);
    append(terms, includedTerms(kernel));
    for (const char* section : {"built-in", "type", "keyword"})
        append(terms, glossary(section));
    if (findTerm(terms, "mainImage"))
        append(terms, glossary("shadertoy"));
    return terms;
}

Terms termsFor(const Place& place, std::string_view text) {
    Terms terms;
    switch (place.slot) {
    case Slot::Code:
        return termsInCode(text, place.start);
    case Slot::HeaderWord:
        return glossary("header");
    case Slot::Expression:
        terms = headerNames(kernel::parse(text), text, false);
        for (const expr::FunctionHelp& function : expr::functionHelp())
            terms.push_back({function.name, function.signature, function.summary});
        append(terms, glossary("clause"));
        break;
    case Slot::Format:
        for (const Format* format : formats())
            terms.push_back({std::string(format->name), std::string(format->name), std::string(format->summary)});
        break;
    case Slot::Helper:
        terms.push_back({"cells", "cells", "outputCell(), and A_at(cell), A_has(cell) and A_size for each matrix A."});
        for (const kernel::Helper& helper : kernel::helpers())
            terms.push_back({helper.name, helper.name, std::string(split(helper.text, '\n').front().substr(3))});
        break;
    case Slot::None:
        break;
    }
    return terms;
}

CallTip tipFor(const Term& term, size_t start, int argument) {
    size_t from = term.form.find('(') + 1;
    for (; argument > 0 && from > 0; --argument)
        from = term.form.find(',', from) + 1;
    return {term, start, from, from == 0 ? 0 : std::min(term.form.find_first_of(",)", from), term.form.size())};
}

} // namespace

Completions completionsAt(std::string_view text, size_t position) {
    const Place place = placeAt(text, position);
    const std::string_view typed = text.substr(place.start, position - place.start);
    std::set<std::string> names;
    for (const Term& term : termsFor(place, text))
        if (term.name.starts_with(typed))
            names.insert(term.name);
    const size_t enough = place.slot == Slot::Code ? 3 : place.slot == Slot::Expression ? 2 : 1;
    return {typed.size(),
            {names.begin(), names.end()},
            typed.size() >= enough && position == place.end && !place.newName && !names.contains(std::string(typed))};
}

std::optional<Term> termAt(std::string_view text, size_t position) {
    if (position >= text.size() || !isNameCharacter(text[position]))
        return std::nullopt;
    const Place place = placeAt(text, position);
    const Terms terms = termsFor(place, text);
    const Term* term = findTerm(terms, text.substr(place.start, place.end - place.start));
    return term ? std::optional(*term) : std::nullopt;
}

std::optional<CallTip> callTipAt(std::string_view text, size_t position) {
    // The middle of a number or of a swizzle is no place for a word, but is still in a call.
    while (position > 0 && (isNameCharacter(text[position - 1]) || text[position - 1] == '.'))
        --position;
    const Place place = placeAt(text, position);
    const Terms terms = termsFor(place, text);
    const std::vector<Span>& words = place.before;
    int depth = 0, argument = 0;
    for (size_t at = words.size(); at-- > 1 && words[at].text != ";" && words[at].text != "{";) {
        const std::string_view word = words[at].text;
        depth += word == ")" || word == "]" ? 1 : word == "(" || word == "[" ? -1 : 0;
        argument += depth == 0 && word == "," ? 1 : 0;
        if (depth >= 0)
            continue;
        const Term* term = word == "(" ? findTerm(terms, words[at - 1].text) : nullptr;
        const bool declaring = at > 1 && words[at - 2].style == GlslLexer::Type;
        if (term && term->form.find(term->name + '(') != std::string::npos && !declaring)
            return tipFor(*term, words[at - 1].text.data() - text.data(), argument);
        depth = argument = 0;
    }
    const Term* line =
        words.empty() || !words.front().isHeader() ? nullptr : findTerm(glossary("header"), words[0].text);
    return line ? std::optional(CallTip{*line, static_cast<size_t>(words[0].text.data() - text.data())}) : std::nullopt;
}

} // namespace texelbench::app
