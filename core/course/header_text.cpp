#include "core/course/header_text.h"

#include "core/base/text.h"

#include <fmt/format.h>

namespace texelbench::course {
namespace {

std::string clause(std::string_view keyword, std::string_view argument) {
    return argument.empty() ? "" : fmt::format(" {} {}", keyword, argument);
}

template <typename Stored>
std::string storageClauses(const Stored& matrix) {
    constexpr std::array edges{"", " clamp", " wrap"};
    return fmt::format("{}{}{}{}", clause("as", matrix.format), edges.at(static_cast<size_t>(matrix.sampling.edge)),
                       matrix.sampling.linear ? " linear" : "", matrix.folded ? " folded" : "");
}

std::string sides(const std::string& rows, const std::string& cols) {
    return rows.empty() ? "" : fmt::format("{}, {}", rows, cols);
}

} // namespace

std::string headerLine(const kernel::Definition& definition) {
    constexpr std::array words{"param", "let", "input"};
    return fmt::format("//! {} {} = {}{}", words.at(static_cast<size_t>(definition.kind)), definition.name,
                       definition.expression, storageClauses(definition));
}

std::string headerLine(const kernel::Pass& pass) {
    return fmt::format(
        "//! {} {}{}{}",
        pass.names.front() == "output" ? "output" : fmt::format("pass {} =", fmt::join(pass.names, ", ")),
        sides(pass.rows, pass.cols), storageClauses(pass), clause("tile", sides(pass.tileRows, pass.tileCols)));
}

std::string headerLine(const kernel::Repeat& repeat) {
    std::vector<std::string> feeds;
    feeds.reserve(repeat.feeds.size());
    for (const auto& [reader, source] : repeat.feeds)
        feeds.push_back(fmt::format("{} = {}", reader, source));
    return fmt::format("//! repeat {}: {}", repeat.count.empty() ? "until 1x1" : repeat.count, fmt::join(feeds, ", "));
}

std::string headerLine(const kernel::Check& check) {
    return fmt::format("//! check {}{}{}", check.expression, clause("within", check.tolerance),
                       check.relative ? " relative" : "");
}

std::string withLoadsFrom(const std::filesystem::path& folder, std::string_view line) {
    std::error_code ignored;
    std::string prefix;
    for (const char c : (std::filesystem::absolute(folder.empty() ? "." : folder, ignored) / "").string())
        prefix += c == '"' || c == '\'' || c == '\\' ? std::string{'\\', c} : std::string(1, c);

    std::string text, unspaced;
    char quote = 0;
    for (size_t i = 0; i < line.size(); ++i) {
        const char c = line[i];
        text += c;
        if (quote && c == '\\' && i + 1 < line.size()) {
            text += line[++i];
        } else if (quote) {
            quote = c == quote ? '\0' : quote;
        } else if (c == '"' || c == '\'') {
            quote = c;
            if ((unspaced.ends_with("load(") || unspaced.ends_with("path=")) && !line.substr(i + 1).starts_with('/'))
                text += prefix;
            unspaced.clear();
        } else if (c != ' ' && c != '\t') {
            unspaced += c;
        }
    }
    return text;
}

} // namespace texelbench::course
