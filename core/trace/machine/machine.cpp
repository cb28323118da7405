#include "core/trace/machine/machine.h"

#include <algorithm>

namespace texelbench::trace {

Machine::Machine(const Module& module, const Options& options, const std::vector<Binding>& bindings, Index& spent)
    : module(module), options(options), bindings(bindings), spent(spent), registers(module.registers),
      shared(module.shared), sharedUses(shared.size()) {
    if (options.float64)
        for (Value& value : registers)
            value.number = value.shadow;
}

void Machine::set(std::string_view name, const std::vector<Value>& values) {
    if (const auto global = module.globals.find(name); global != module.globals.end())
        std::copy_n(values.begin(), std::min<size_t>(values.size(), module.types.at(global->second.type).size),
                    registers.begin() + global->second.address);
}

void Machine::set(std::string_view name, std::initializer_list<double> numbers) {
    std::vector<Value> values;
    std::ranges::transform(numbers, std::back_inserter(values), Value::exactly);
    set(name, values);
}

Value Machine::real(double number, double error) const {
    return {options.float64 ? number : static_cast<float>(number), number, static_cast<float>(error)};
}

} // namespace texelbench::trace
