#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace texelbench::expr {

struct Token {
    enum class Kind { Number, Text, Name, Symbol, End };

    Kind kind = Kind::End;
    std::string_view spelling; ///< A part of the expression's text.
    double number = 0;
    bool integer = false;
    std::string text; ///< What is between the quotes, without its escapes.
};

/// The last token is End. Throws Error with Code::Header.
std::vector<Token> tokenise(std::string_view text);

} // namespace texelbench::expr
