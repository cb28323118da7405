#pragma once

#include "app/document/tabs.h"

#include <QTabBar>

namespace texelbench::app {

/// A tab for each open kernel, with its title and a dot if it is unsaved.
class TabStrip : public QTabBar {
    Q_OBJECT

public:
    explicit TabStrip(Tabs& tabs);

protected:
    QSize minimumTabSizeHint(int index) const override;
    void mouseReleaseEvent(QMouseEvent* event) override;

private:
    void refresh();
    void appendTab();

    Tabs& tabs_;
    bool refreshing_ = false;
};

} // namespace texelbench::app
