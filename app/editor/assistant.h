#pragma once

#include "app/editor/code_view.h"

namespace texelbench::app {

/// Offers completions and call tips in an editor, as the user types and when asked.
class Assistant : public QObject {
    Q_OBJECT

public:
    /// The editor owns it.
    explicit Assistant(CodeView& editor);

    void complete();
    /// The call that the cursor is in, or else the word that it is on.
    void explain();
    /// What the tip that is showing says.
    std::string tip() const;

private:
    void followKey(int character);
    void offer(bool asked);
    bool showCallTip();
    void showTip(size_t position, std::string text);
    size_t cursor() const;

    CodeView& editor_;
    std::string tip_;
    bool followingCall_ = false;
};

} // namespace texelbench::app
