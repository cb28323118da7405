#pragma once

#include "core/expr/evaluate.h"
#include "core/plan/outline.h"
#include "core/plan/plan.h"
#include "core/plan/request.h"

namespace texelbench::plan {

class InputCache;

/// What the device allows.
struct Capabilities {
    glsl::Compiler compiler;
    int maxTextureSide = 0;
    int maxColourTargets = 0;
    int maxSamplers = 0;
};

/// Where planning puts what it learns on its way, so that this is kept when it fails.
struct Findings {
    std::string& title;
    Outline& outline;
    Diagnostics& diagnostics;
    std::vector<FileStamp>& files;
};

/// An expression of the header, or of an option that replaced it.
struct Formula {
    expr::Expression expression;
    int line = 0;
    std::string option; ///< Such as "--in A"; empty for a header line.
    std::filesystem::path folder;

    /// The same error, on this line or about this option.
    Error blame(const Error& error) const;
};

struct PlannedCheck {
    Formula answer;
    std::optional<double> tolerance;
    bool relative = false;
    /// The header's check, if an option replaced it with plain numbers: it still says how much rounding to allow.
    std::optional<Formula> replaced;
};

/// A pass's shaders as the user wrote them, before the engine's own `main` and loop guards.
struct UserShaders {
    glsl::Shader main; ///< The fragment or compute shader.
    std::optional<glsl::Shader> vertex;
};

/// A Plan, and what the Runner needs to judge and to show its result.
struct Experiment {
    Plan plan;
    expr::Scope scope;
    std::uint64_t seed = 0;
    std::optional<PlannedCheck> check;
    std::vector<kernel::Show> shows;
    int steps = 0, totalSteps = 0; ///< Of the last repeat.
    bool ownVertexStage = false;
    std::string coordinateName;
    bool formatStated = false; ///< The result's format was chosen, not taken from the shader's output type.
    std::vector<std::shared_ptr<const UserShaders>> shaders; ///< By program. Null for the gather after a tiled pass.

    kernel::Show::As shown(std::string_view name) const;
    kernel::Show::As resultShown() const { return std::max(shown("output"), shown(plan.resources[plan.result].name)); }
};

/// Throws Error for anything wrong that can be known without a GPU.
Experiment prepare(const Request& request, const Capabilities& capabilities, InputCache& cache,
                   const Cancellation& cancellation, Findings& findings);

} // namespace texelbench::plan
