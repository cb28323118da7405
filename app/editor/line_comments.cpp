#include "app/editor/line_comments.h"

#include "core/base/text.h"

#include <algorithm>

namespace texelbench::app {

std::string withCommentsToggled(std::string_view lines) {
    const auto indentOf = [](std::string_view line) { return line.find_first_not_of(" \t"); };
    size_t indent = std::string_view::npos;
    bool allComments = true;
    for (const std::string_view line : split(lines, '\n')) {
        if (const std::string_view code = trimmed(line); !code.empty()) {
            indent = std::min(indent, indentOf(line));
            allComments = allComments && code.starts_with("//") && !code.starts_with("//!");
        }
    }
    std::string toggled;
    for (const std::string_view line : split(lines, '\n')) {
        std::string changed(line);
        if (const std::string_view code = trimmed(line); !code.empty() && allComments)
            changed.erase(indentOf(line), code.starts_with("// ") ? 3 : 2);
        else if (!code.empty())
            changed.insert(indent, "// ");
        toggled += changed + '\n';
    }
    toggled.pop_back();
    return toggled;
}

} // namespace texelbench::app
