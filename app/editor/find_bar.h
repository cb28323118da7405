#pragma once

#include "app/editor/code_view.h"

#include <QCheckBox>
#include <QLabel>
#include <QLineEdit>

namespace texelbench::app {

/// Find and replace, in a strip under the editor.
class FindBar : public QWidget {
    Q_OBJECT

public:
    enum class Direction { Forward, Backward };

    explicit FindBar(CodeView& view, QWidget* parent = nullptr);

    /// Shows it, looking for the selected text if there is any.
    void open(bool replacing);
    void findAgain(Direction direction);

protected:
    void keyPressEvent(QKeyEvent* event) override;

private:
    struct Match {
        long start, end;
        bool operator==(const Match&) const = default;
    };

    std::vector<Match> matches() const;
    Match selection() const;
    /// The first match from this position on, or the last before it. It wraps around.
    void selectMatch(long position, Direction direction);
    void replaceOne();
    void replaceAll();
    void dismiss();

    CodeView& view_;
    QLineEdit* pattern_ = new QLineEdit;
    QLineEdit* replacement_ = new QLineEdit;
    QCheckBox* matchCase_ = new QCheckBox(tr("Match case"));
    QCheckBox* wholeWords_ = new QCheckBox(tr("Whole words"));
    QLabel* count_ = new QLabel;
    QWidget* replaceRow_ = new QWidget;
};

} // namespace texelbench::app
