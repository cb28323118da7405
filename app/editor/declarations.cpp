#include "app/editor/declarations.h"

#include "app/editor/glsl_lexer.h"
#include "core/base/text.h"

#include <algorithm>
#include <set>

namespace texelbench::app {
namespace {

class DeclarationScanner {
public:
    explicit DeclarationScanner(std::string_view text) : text_(text) {
        for (const GlslLexer::Span& span : GlslLexer::spansOf(text))
            if (!span.isComment() && !span.isHeader() && !trimmed(span.text).empty())
                words_.push_back(span);
    }

    Terms scan(size_t position) {
        Terms above, below;
        for (size_t at = 1; at < words_.size(); ++at) {
            const std::string_view word = words_[at].text;
            depth_ += word == "(" || word == "[" ? 1 : word == ")" || word == "]" ? -1 : 0;
            if (word == "{" || word == "}")
                depth_ = 0; // A bracket that was left open spoils no more than its own block.
            if (word == ";" || word == "{" || depth_ < listDepth_)
                listType_.clear();
            // A name of GLSL's own, such as `step`, can be taken for a variable too.
            if (!isName(word) || words_[at].style == GlslLexer::Keyword || words_[at].style == GlslLexer::Type)
                continue;
            if (const std::string form = formAt(at); !form.empty())
                (offsetOf(at) <= position ? above : below).push_back({std::string(word), form, commentOn(at)});
        }
        below.insert(below.begin(), above.rbegin(), above.rend());
        return below;
    }

private:
    size_t offsetOf(size_t at) const { return words_[at].text.data() - text_.data(); }

    std::string_view lineAround(size_t offset) const {
        const size_t start = offset == 0 ? 0 : text_.rfind('\n', offset - 1) + 1;
        return text_.substr(start, text_.find('\n', start) - start);
    }

    /// Empty unless the name is being declared here.
    std::string formAt(size_t at) {
        const std::string name(words_[at].text);
        const GlslLexer::Span& before = words_[at - 1];
        if (before.text == "#define")
            return std::string(trimmed(lineAround(offsetOf(at))));
        if (before.text == "struct")
            return "struct " + *structs_.insert(name).first;
        if (before.text == "," && depth_ == listDepth_ && !listType_.empty() && !structs_.contains(name))
            return listType_ + ' ' + name;
        if (before.style != GlslLexer::Type && !structs_.contains(std::string(before.text)))
            return {};

        std::string type(before.text);
        for (size_t first = at - 1; first > 0 && isQualifier(words_[first - 1]); --first)
            type.insert(0, std::string(words_[first - 1].text) + ' ');
        if (at + 1 < words_.size() && words_[at + 1].text == "(")
            return type + ' ' + name + parametersFrom(at + 1);
        listType_ = type;
        listDepth_ = depth_;
        return type + ' ' + name;
    }

    static bool isQualifier(const GlslLexer::Span& word) {
        return word.style == GlslLexer::Keyword && word.text != "else" && word.text != "return";
    }

    std::string parametersFrom(size_t at) const {
        constexpr size_t mostWords = 100;
        std::string list;
        for (const size_t end = std::min(words_.size(), at + mostWords); at < end && !list.ends_with(')'); ++at) {
            if (isNameStart(words_[at].text.front()) && !list.ends_with('(') && !list.ends_with('['))
                list += ' ';
            list += words_[at].text;
        }
        return list;
    }

    /// The one at the end of its line, or else the lines of comment just above it.
    std::string commentOn(size_t at) const {
        constexpr int mostLines = 4;
        std::string_view line = lineAround(offsetOf(at));
        if (const size_t slashes = line.find("//"); slashes != std::string_view::npos)
            return std::string(trimmed(line.substr(slashes + 2)));
        std::string comment;
        for (int count = 0; depth_ == 0 && count < mostLines && line.data() > text_.data(); ++count) {
            line = lineAround(line.data() - text_.data() - 1);
            if (!trimmed(line).starts_with("// "))
                break;
            comment.insert(0, trimmed(line).substr(2));
        }
        return std::string(trimmed(comment));
    }

    std::string_view text_;
    std::vector<GlslLexer::Span> words_;
    std::set<std::string> structs_;
    int depth_ = 0;
    std::string listType_; ///< Of the declaration that a comma at `listDepth_` would go on with.
    int listDepth_ = 0;
};

} // namespace

Terms declarationsIn(std::string_view text, size_t position) {
    return DeclarationScanner(text).scan(position);
}

Terms functionsIn(std::string_view text) {
    Terms terms = declarationsIn(text, 0);
    std::erase_if(terms, [](const Term& term) { return !term.form.ends_with(')'); });
    return terms;
}

} // namespace texelbench::app
