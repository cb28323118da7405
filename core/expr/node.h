#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <vector>

namespace texelbench::expr {

struct Function;
struct Node;
using NodePointer = std::unique_ptr<Node>;

/// One part of a parsed expression. Operators, lists and subscripts are calls too.
struct Node {
    enum class Kind { Number, Text, Name, Call, Iterate };

    Kind kind = Kind::Number;
    std::string source; ///< As written and in quotes, for messages.
    int depth = 1;

    double number = 0;
    bool integer = false;
    std::string text; ///< The name, or the text between the quotes.

    const Function* function = nullptr;
    /// A call's are in the order of its parameters, and null where one is left out.
    /// An iteration's are the count, the starting values, the assignments of one step, and the result.
    std::vector<NodePointer> arguments;
    std::string keyword;    ///< The `name` of `name = value`, where this node is an argument.
    std::size_t starts = 0; ///< How many starting values an iteration has.
    std::uint64_t key = 0;  ///< Tells a generator from every other in the kernel.
};

inline std::span<const NodePointer> startsOf(const Node& iteration) {
    return std::span(iteration.arguments).subspan(1, iteration.starts);
}

inline std::span<const NodePointer> assignmentsOf(const Node& iteration) {
    return std::span(iteration.arguments)
        .subspan(1 + iteration.starts, iteration.arguments.size() - iteration.starts - 2);
}

} // namespace texelbench::expr
