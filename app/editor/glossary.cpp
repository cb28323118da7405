#include "app/editor/glossary.h"

#include "core/base/embedded.h"
#include "core/base/text.h"

#include <algorithm>
#include <map>

namespace texelbench::app {

const Terms& glossary(std::string_view section) {
    static const std::map<std::string_view, Terms> sections = [] {
        std::map<std::string_view, Terms> read;
        std::string_view heading;
        for (const std::string_view line : split(embeddedFile("resources/help/glossary.txt").value(), '\n')) {
            if (line.starts_with('[')) {
                heading = line.substr(1, line.size() - 2);
            } else if (!line.empty() && !line.starts_with('#')) {
                const size_t bar = std::min(line.find(" | "), line.size());
                read[heading].push_back({std::string(line.substr(0, line.find_first_of(" ("))),
                                         std::string(line.substr(0, bar)),
                                         std::string(line.substr(std::min(bar + 3, line.size())))});
            }
        }
        return read;
    }();
    return sections.at(section);
}

const Term* findTerm(const Terms& terms, std::string_view name) {
    const auto found = std::ranges::find(terms, name, &Term::name);
    return found == terms.end() ? nullptr : &*found;
}

} // namespace texelbench::app
