#include "core/run/seen_inputs.h"

namespace texelbench {

void SeenInputs::update(const plan::Plan& plan, const std::vector<std::optional<Texels>>& texels) {
    std::map<std::string, SeenInput> current;
    for (plan::ResourceId id = 0; id < plan.resources.size(); ++id) {
        const plan::Resource& resource = plan.resources[id];
        if (!resource.input)
            continue;
        if (const auto known = inputs_.find(resource.name);
            known != inputs_.end() && known->second.texels.data == texels[id]->data) {
            current.insert(*known);
            continue;
        }
        inputs_.erase(resource.name);
        const bool whole = holdsExactly(*texels[id], *resource.input);
        const Matrix values = whole ? *resource.input : decode(*texels[id]);
        const std::optional<Diagnostic> loss =
            whole ? std::nullopt : encodingLoss(resource.name, *resource.input, values, resource.layout);
        current[resource.name] = {*texels[id], values, ValueRange::of(values), loss};
    }
    inputs_ = std::move(current);
}

} // namespace texelbench
