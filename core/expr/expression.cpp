#include "core/expr/expression.h"

#include "core/base/text.h"
#include "core/expr/function.h"
#include "core/expr/parser.h"
#include "core/expr/random.h"

#include <limits>
#include <map>
#include <numbers>

namespace texelbench::expr {
namespace {

/// Finds what each name means, and numbers the random generators in the order written.
struct Resolver {
    std::set<std::string>& names;
    const std::function<bool(std::string_view)>& isDefined;
    std::uint64_t key;

    void visit(Node& node, const std::set<std::string>& locals) {
        if (node.kind == Node::Kind::Name && !locals.contains(node.text))
            resolve(node);
        if (node.function != nullptr && node.function->kind == Function::Kind::Random)
            node.key = key = randomBits(key, 0);
        if (node.kind == Node::Kind::Iterate) {
            std::set<std::string> inner = locals;
            for (const NodePointer& part : node.arguments) {
                visit(*part, inner);
                inner.insert(part->keyword);
            }
            return;
        }
        for (const NodePointer& argument : node.arguments)
            if (argument)
                visit(*argument, locals);
    }

    void resolve(Node& node) {
        static const std::map<std::string, double> constants = {{"pi", std::numbers::pi},
                                                                {"nan", std::numeric_limits<double>::quiet_NaN()},
                                                                {"inf", std::numeric_limits<double>::infinity()}};
        const auto constant = constants.find(node.text);
        if (constant != constants.end() && !(isDefined && isDefined(node.text))) {
            node.kind = Node::Kind::Number;
            node.number = constant->second;
        } else {
            names.insert(node.text);
        }
    }
};

} // namespace

Expression Expression::parse(std::string_view text, std::string_view owner,
                             const std::function<bool(std::string_view)>& isDefined) {
    Expression expression;
    expression.text_ = trimmed(text);
    NodePointer root = parseTree(expression.text_);
    Resolver resolver{expression.names_, isDefined, 0};
    for (const char letter : owner)
        resolver.key = randomBits(resolver.key, static_cast<unsigned char>(letter));
    resolver.visit(*root, {});
    expression.root_ = std::move(root);
    return expression;
}

} // namespace texelbench::expr
