#pragma once

#include "app/editor/glossary.h"

#include <optional>

/// What can be written at a place in a kernel, and what the words there mean. Positions are bytes.
namespace texelbench::app {

struct Completions {
    size_t typed = 0; ///< How much of the word is before the position.
    std::vector<std::string> names;
    /// Whether to offer them unasked: enough is typed, and it is neither a whole word nor a new name.
    bool welcome = false;
};

Completions completionsAt(std::string_view text, size_t position);

/// The word that the byte at `position` is part of, if it is known.
std::optional<Term> termAt(std::string_view text, size_t position);

struct CallTip {
    Term term;
    size_t start = 0;                          ///< Of the function's name, in the text.
    size_t argumentStart = 0, argumentEnd = 0; ///< Of the parameter that is being written, in the term's form.
};

/// The innermost known call that is open at `position`, or else the form of the header line that it is in.
std::optional<CallTip> callTipAt(std::string_view text, size_t position);

} // namespace texelbench::app
