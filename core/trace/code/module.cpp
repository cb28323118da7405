#include "core/trace/code/module.h"

#include <fmt/format.h>

namespace texelbench::trace {

std::string Module::place(int line) const {
    const glsl::Origin origin = source.originOf(line);
    if (origin.line == 0)
        return "The kernel";
    return origin.file ? fmt::format("Line {} (line {} of {})", origin.line, origin.lineInFile, *origin.file)
                       : fmt::format("Line {}", origin.line);
}

std::string Module::nameOf(const Access& access, std::uint32_t offset) const {
    std::string name = access.name;
    for (TypeId id = access.variable; id != access.part;) {
        const Type& type = types.at(id);
        if (type.parts.empty())
            break;
        size_t index = 0;
        if (type.form == Type::Form::Struct) {
            for (; offset >= types.at(type.parts[index]).size; ++index)
                offset -= types.at(type.parts[index]).size;
            id = type.parts[index];
            name += '.' + type.memberNames.at(index);
            continue;
        }
        id = type.parts.front();
        index = offset / types.at(id).size;
        offset %= types.at(id).size;
        name += type.form == Type::Form::Vector ? std::string{'.', "xyzw"[index]} : fmt::format("[{}]", index);
    }
    return name;
}

std::vector<Base> Module::basesOf(TypeId id) const {
    const Type& type = types.at(id);
    if (type.parts.empty() || type.form == Type::Form::Pointer)
        return std::vector(type.size, type.base);
    std::vector<Base> all;
    for (const TypeId part : type.parts) {
        const std::vector<Base> some = basesOf(part);
        for (std::uint32_t copy = 0; copy < (type.form == Type::Form::Struct ? 1 : type.length); ++copy)
            all.insert(all.end(), some.begin(), some.end());
    }
    return all;
}

} // namespace texelbench::trace
