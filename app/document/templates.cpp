#include "app/document/templates.h"

#include "core/base/embedded.h"
#include "core/kernel/kernel.h"

namespace texelbench::app {

const std::vector<kernel::Sample>& kernelTemplates() {
    static const std::vector<kernel::Sample> all = [] {
        std::vector<kernel::Sample> found;
        for (const EmbeddedFile& file : embeddedFiles()) {
            if (!file.path.starts_with("resources/templates/"))
                continue;
            const kernel::Kernel kernel = kernel::parse(file.content);
            found.push_back({.title = kernel.title, .about = kernel.about, .text = file.content});
        }
        return found;
    }();
    return all;
}

} // namespace texelbench::app
