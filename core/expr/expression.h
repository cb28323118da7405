#pragma once

#include <functional>
#include <memory>
#include <set>
#include <string>
#include <string_view>

namespace texelbench::expr {

struct Node;

/// A parsed expression of the language in docs/expressions.md. Cheap to copy.
class Expression {
public:
    /// Throws Error with Code::Header or Code::TooLarge, and no line.
    /// `owner` is the name that it defines. It keys the random generators, so that A and B differ, and so that neither
    /// changes when another line does.
    /// `isDefined` tells if the kernel has its own meaning for a constant's name, such as `pi`, which then wins.
    static Expression parse(std::string_view text, std::string_view owner = "",
                            const std::function<bool(std::string_view)>& isDefined = {});

    const std::string& text() const { return text_; }
    /// The names that it takes from its Scope.
    const std::set<std::string>& names() const { return names_; }
    const Node& root() const { return *root_; }

private:
    std::string text_;
    std::set<std::string> names_;
    std::shared_ptr<const Node> root_;
};

} // namespace texelbench::expr
