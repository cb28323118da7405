#pragma once

#include "core/glsl/structure.h"
#include "core/plan/planning.h"

namespace texelbench::plan {

/// One shader's text as the user wrote it, with its includes in place and without comments.
struct StageText {
    glsl::Source source;
    glsl::Structure structure;   ///< Before preprocessing, so only a guide.
    std::set<std::string> names; ///< Every name in it, in its directives too.
    std::set<std::string> included;

    bool mentions(const std::string& name) const { return names.contains(name); }
    /// Its uniform or attribute of that name.
    const glsl::Variable* declared(std::string_view name) const;
};

struct PassText {
    StageText main; ///< The fragment or compute shader.
    std::optional<StageText> vertex;

    std::vector<const StageText*> stages() const;
};

std::vector<PassText> assembleTexts(const Planning& planning);

/// A built-in helper's text, as included from this line.
glsl::Source helperSource(std::string_view name, int line);

} // namespace texelbench::plan
